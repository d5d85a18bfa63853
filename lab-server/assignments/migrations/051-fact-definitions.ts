import { sql, type Kysely } from 'kysely';
import { parseExpression } from '../../../src/lesson/expression/parse';

const FAULTS = JSON.stringify(
  `day-without-zone dead-timeout deadline-below-delay double-count equal-timeouts fixed-sleep idle-partition
  mismatched-grids mismatched-partitioning mixed-clocks multiplied-load nested-retries never-recovers
  no-freshness-floor over-capacity queue-outlasts-timeout relative-timeout retry-after-deadline short-max-delay
  short-session-gap silent-drop swallowed-cancellation thin-margin tight-wire-timeout tiny-step trusted-clocks
  unbounded-fan-out wall-clock-watermark work-for-nobody`.split(/\s+/),
);
const known = (list: string) => `${list}.filter(fault => ${FAULTS}.includes(fault))`;
const RECOVERED = 'whatIf({measureFrom: duration(ceil(ms(scenario.duration) * 0.9))}).availability >= 0.95';
const STALL_ENDS = '(scenario?.stalls ?? []).map(stall => ms(stall.from) + ms(stall.for))';

/** What these facts meant in 0.1.0, in terms of today's. */
const DEFINITIONS = {
  findings: known("findings?.map(fault => fault == 'week-from-thursday' ? 'day-without-zone' : fault)?"),
  faults: known('faults'),
  faultCount: `${known('faults')}.length`,
  recovered: RECOVERED,
  recoveryMs: `${RECOVERED} ? max(0, (lastFailureMs ?? 0) - max(0, ${STALL_ENDS})) : null`,
};

/** The reviewers know more faults, and recovery is measured another way. What was assigned keeps the old meanings. */
export async function up(db: Kysely<unknown>) {
  for (const [fact, text] of Object.entries(DEFINITIONS)) {
    await sql`update items
      set source = json_set(source, ${`$.assets.definitions.${fact}`}, json(${JSON.stringify(parseExpression(text))}))
      where instr(source -> '$.nodes', ${fact})`.execute(db);
  }
}
