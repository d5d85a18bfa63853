import type { Facts, Kind } from '../kind';
import { parse, type ContractScenario } from './scenario';
import { standingAfter } from './standing';
import { run, type ContractTrace } from './trace';

function facts(trace: ContractTrace): Facts {
  const { steps, outcomes, audit } = trace;
  const standing = standingAfter(trace);
  const writesThat = (kind: string) =>
    steps.flatMap((step, index) => (step.op === 'write' && outcomes[index].kind === kind ? step.id : []));
  const supersessions = audit.flatMap(({ entry }) =>
    entry.event === 'late_arrival_supersession' ? entry.projection : [],
  );
  return {
    accepted: writesThat('accepted'),
    refused: writesThat('refused'),
    auditEvents: audit.length,
    supersessions: supersessions.length,
    rejections: audit.length - supersessions.length,
    failedQueries: outcomes.filter(({ kind }) => kind === 'failed').length,
    answers: outcomes.flatMap((outcome) => (outcome.kind === 'answered' ? outcome.records : [])),
    sources: Object.fromEntries(
      trace.sources.map(({ id, gate, lateness, boundaryMs = null }, place) => {
        const { last, ...counts } = standing.sources[place];
        return [
          id,
          { gate, lateness, boundaryMs, ...counts, timeMs: last?.timeMs ?? null, atMs: last?.atMs ?? null },
        ];
      }),
    ),
    projections: Object.fromEntries(
      trace.projections.map(({ id, winner, timeMode, bucketMs = null }, place) => {
        const winners = standing.kept[place].map((record) => record.id);
        return [
          id,
          {
            winner,
            timeMode,
            bucketMs,
            winners,
            supersessions: supersessions.filter((name) => name === id).length,
          },
        ];
      }),
    ),
  };
}

export default { parse, run, facts } satisfies Kind<ContractScenario, ContractTrace>;
