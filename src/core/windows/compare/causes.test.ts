import fc from 'fast-check';
import { expect, it } from 'vitest';
import { windowsScenarios } from '../../../../e2e/support/windows-scenarios';
import { finish } from '../../kind';
import { ENGINE_NAMES } from '../../streaming';
import { compare } from './compare';
import kind from '../kind';

const ms = (text = '0ms') => parseInt(text) * (text.endsWith('ms') ? 1 : 1000);
const steps = (json, change) => ({ ...json, events: json.events.map(change) });
const rewritten = (json, change) =>
  JSON.parse(JSON.stringify(json), (field, value) =>
    /^-?\d+m?s$/.test(value) ? `${change(ms(value), field)}ms` : value,
  );
/** No session ends exactly at an event or at a watermark. */
const untied = (json) => rewritten(json, (value, field) => 10 * value + (field === 'gap' ? 5 : 0));
/** A multiple of every step and interval that the scenarios have. */
const LATER_MS = 232_792_560;

/** Takes each rule out of play in the JSON, where `s` is the step at which the engines part. */
const WITHOUT = {
  // One row for each window, when the whole wait is over.
  emit({ early: _, panes: __, latePolicy, ...json }) {
    const allowedLateness = latePolicy === 'drop' ? undefined : json.allowedLateness;
    return { ...json, allowedLateness, final: true };
  },
  end: (json) => steps(json, (step) => (step.end ? { watermark: '-1s' } : step)),
  merging: (json, s) => steps(json, (step, index) => (index === s ? { ...step, key: 'alone' } : step)),
  tasks: (json) => ({ ...json, repartition: true }),
  busy: (json) => ({ ...json, emptyBatches: undefined }),
  batches: (json) => steps(json, ({ batch: _, ...step }) => step),
  watermark: (json) => ({ ...json, watermark: undefined }),
  clock: (json) => ({ ...json, clock: undefined }),
  partitions: (json) => steps({ ...json, partitions: 1 }, ({ partition: _, ...step }) => step),
  idleness: (json) => ({ ...json, idleTimeout: undefined }),
  touching: untied,
  deadline: untied,
  zero: (json) =>
    rewritten(
      json,
      (value, field) => value + (/^(time|arrival|watermark|at|start|end)$/.test(field) ? LATER_MS : 0),
    ),
  anchoring: (json) => ({ ...json, window: { type: 'tumbling', size: '1ms' } }),
};

/** What a reader sees at one step. */
function outcome({ final, ...json }, step, aspect) {
  const scenario = kind.parse(JSON.parse(JSON.stringify(json)));
  // Flink and Beam have no setting for this, as they need a trigger of one's own.
  if (final) scenario.settings.emit = 'final';
  const trace = finish(kind.run(scenario));
  const { droppedIds, rowList, windowStartsMs } = kind.facts(trace);
  const { id } = json.events[step];
  if (aspect === 'keeping') return droppedIds.includes(id);
  if (aspect === 'cutting')
    return [windowStartsMs[id]?.length, trace.windows.openedAt.filter((at) => at === step).length];
  return rowList
    .flatMap(({ after, key, startMs, count, change }, row) =>
      after === step ? `${key} ${startMs} ${trace.rows.endMs[row]} ${count} ${/retr|tomb/.test(change)}` : [],
    )
    .sort();
}

it('names rules without which two engines agree, and never gives one reason for opposite results', () => {
  const met = new Set();
  const engines = fc.shuffledSubarray([...ENGINE_NAMES], { minLength: 2, maxLength: 4 });
  const scenarios = fc.oneof(windowsScenarios(), windowsScenarios({ fromMs: 100 }));
  fc.assert(
    fc.property(scenarios, engines, (source, chosen) => {
      const { runs, parting, firstDrop } = finish(compare(source, chosen));
      for (const { step, why } of new Set([parting, firstDrop].filter(Boolean))) {
        for (const { engines, rules } of why.cause.pairs) {
          const outcomesWithout = (names) =>
            engines.map((engine) => {
              const { json } = runs.find((run) => run.engine === engine);
              return outcome(
                names.reduce((rest, name) => WITHOUT[name](rest, step), json),
                step,
                why.cause.aspect,
              );
            });
          const told = `${engines} ${rules}: ${why.sentence}`;
          const [one, other] = outcomesWithout([]);
          expect(one, told).not.toEqual(other);
          const [levelled, alike] = outcomesWithout(rules);
          expect(levelled, told).toEqual(alike);
          for (const rule of rules) met.add(rule);
        }
        const reasons = why.sentence.split('. ').map((camp) => camp.replace(/\.$/, '').split(', as it ')[1]);
        expect(reasons, why.sentence).not.toContain(undefined);
        expect(new Set(reasons).size, why.sentence).toBeGreaterThan(1);
      }
    }),
    { numRuns: 600 * Number(process.env.PROPERTY_SCALE ?? 1) },
  );
  expect([...met].sort()).toEqual(Object.keys(WITHOUT).sort());
});
