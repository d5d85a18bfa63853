import type { Contract, Report, ScenarioJson, Table } from '../kind';
import { markdownText } from '../markdown';
import { instant } from '../time';
import { schema } from './schema';
import { standingAfter } from './standing';
import type { ContractTrace } from './trace';
import { auditText, gateText, placementText, queryError, ruleText, stepText } from './why';

function result(trace: ContractTrace) {
  const { sources, projections, steps, outcomes, audit } = trace;
  const standing = standingAfter(trace);
  return {
    audit: audit.map(({ entry }) => entry),
    queries: steps.flatMap((step, index): object | [] => {
      if (step.op !== 'query') return [];
      const [outcome, { id, boundaryMs }] = [outcomes[index], sources[step.source]];
      const answer =
        outcome.kind === 'answered'
          ? { records: outcome.records }
          : { error: queryError(id, boundaryMs!), boundaryMs };
      return { atMs: step.atMs, source: id, fromMs: step.fromMs, ...answer };
    }),
    projections: Object.fromEntries(
      projections.map(({ id }, place) => [
        id,
        standing.kept[place].map(({ bucketMs, id }) => ({ bucketMs, id })),
      ]),
    ),
    progress: Object.fromEntries(
      standing.sources.map(({ accepted, last }, place) => [
        sources[place].id,
        { accepted, timeMs: last?.timeMs ?? null, atMs: last?.atMs ?? null },
      ]),
    ),
  };
}

function tables(trace: ContractTrace): Table[] {
  const { sources, projections, steps, outcomes, audit } = trace;
  const standing = standingAfter(trace);
  const timeOr = (ms: number | undefined) => (ms === undefined ? 'none' : instant(ms));
  return [
    {
      title: 'Audit log',
      columns: ['At', 'Event', 'What happened'],
      rows: audit.map(({ entry }) => [instant(entry.atMs), entry.event, auditText(entry)]),
    },
    {
      title: 'Failed queries',
      columns: ['At', 'Query', 'Error'],
      rows: steps.flatMap((step, index) => {
        const outcome = outcomes[index];
        return outcome.kind === 'failed'
          ? [[instant(step.atMs), stepText(step), queryError(sources[step.source].id, outcome.boundaryMs)]]
          : [];
      }),
    },
    {
      title: 'Winners',
      columns: ['Projection', 'Bucket', 'Record'],
      rows: standing.kept.flatMap((kept, place) =>
        kept.map(({ bucketMs, id }) => [projections[place].id, timeOr(bucketMs), id]),
      ),
    },
    {
      title: 'Accepted, but in no row',
      columns: ['Record', 'Why'],
      rows: steps.flatMap((step, index) => {
        const outcome = outcomes[index];
        if (step.op !== 'write' || outcome.kind !== 'accepted') return [];
        if (outcome.placements.length === 0)
          return [[step.id, `No projection reads ${sources[step.source].id}.`]];
        const lost = outcome.placements.filter(({ fate }) => fate === 'lost');
        return lost.map((placement) => [step.id, placementText(trace, step, placement)]);
      }),
      note: 'A record that was refused or replaced is in the audit log.',
    },
    {
      title: 'Progress',
      columns: ['Source', 'Accepted', 'Last time', 'Last at'],
      rows: standing.sources.map(({ accepted, last }, place) => [
        sources[place].id,
        accepted,
        timeOr(last?.timeMs),
        timeOr(last?.atMs),
      ]),
    },
  ];
}

function contract(trace: ContractTrace, scenario: ScenarioJson): Contract {
  const { sources } = trace;
  const projections = trace.projections.map((projection) => ({
    ...projection,
    source: sources[projection.source].id,
  }));
  const markdown = [
    `# Late-arrival contract${scenario.title ? `: ${markdownText(scenario.title)}` : ''}`,
    '## Sources',
    sources
      .map(
        (source) =>
          `- **${markdownText(source.id)}** is late by \`${source.lateness}\`, behind a \`${source.gate}\` gate. ${gateText(source)}`,
      )
      .join('\n'),
    '## Projections',
    trace.projections
      .map(
        (rule) =>
          `- **${markdownText(rule.id)}** reads ${markdownText(sources[rule.source].id)}. ${ruleText(rule)}`,
      )
      .join('\n') || 'None.',
    '## Audit',
    'A refused write changes no data or progress and logs `late_arrival_rejection`. Displacing a winner logs `late_arrival_supersession`; a tie keeps the holder. Dashboards show only the audit log and query errors.',
  ].join('\n\n');
  const tests = [{ name: 'the worked example', scenario, expect: result(trace) }];
  return {
    markdown: `${markdown}\n`,
    json: { contract: 'late-arrival', scenario, terms: { sources, projections }, tests },
  };
}

export default { schema, result, tables, contract } satisfies Report<ContractTrace>;
