import type { Table } from '../kind';
import { millis } from '../time';
import { counted, percent } from '../words';
import { lastHop } from './design';
import { requestTotals, summaryTotals } from './facts';
import { attemptName, inStartOrder, receivedMs, remainingOnExitMs, wastedMs } from './measures';
import { notesOf } from './notes';
import type { Attempt, Request } from './request';
import { RATIO_BUCKETS, type HopSummary, type Summary } from './summary';
import type { BudgetTrace, DesignTrace } from './trace';
import { effectWords, STATUS_WORDS } from './why';
import { headerSent } from './wire';

const endWords = (attempt: Attempt) =>
  STATUS_WORDS[attempt.status!] +
  (attempt.reason ? ` (${attempt.reason})` : '') +
  (attempt.effect ? `, ${effectWords(attempt)}` : '');

/** The hops that have `started`. What they have not done by `untilMs` is left blank. */
export function hopsTable(request: Request, untilMs = Infinity, started?: ReadonlySet<Attempt>): Table {
  const totals = requestTotals(request);
  const rows = inStartOrder(request)
    .filter((attempt) => started?.has(attempt) ?? true)
    .map((attempt) => [
      attemptName(attempt),
      attempt.startMs!,
      receivedMs(attempt),
      ...(attempt.exitMs! <= untilMs
        ? [attempt.exitMs!, remainingOnExitMs(attempt), wastedMs(request, attempt), endWords(attempt)]
        : ['', '', '', '']),
      headerSent(request.design, attempt) ?? 'none',
    ]);
  return {
    title: 'Hops',
    columns: [
      'Hop',
      'Starts (ms)',
      'Received (ms)',
      'Exits (ms)',
      'Left on exit (ms)',
      'Wasted (ms)',
      'Ends as',
      'Header',
    ],
    rows,
    note: [
      `Outcome: ${STATUS_WORDS[totals.outcome]} after ${millis(totals.elapsedMs)}, with ${millis(totals.wastedMs)} of wasted work.`,
      ...notesOf(request),
    ].join(' '),
  };
}

export const exceededWords = ({ exceeded }: HopSummary) =>
  Object.entries(exceeded)
    .map(([reason, count]) => `${count} ${reason}`)
    .join(', ') || '0';

export const metricsTable = ({ hops }: Summary): Table => ({
  title: 'Metrics',
  columns: [
    'Hop',
    'Calls',
    'deadline_ms_received p50',
    'p1',
    'deadline_ms_remaining_on_exit p50',
    'p1',
    'deadline_exceeded_total',
  ],
  rows: hops.map((summary) => {
    const { hop, calls, received, remaining } = summary;
    return [
      hop.id,
      calls,
      received?.p50 ?? '',
      received?.p1 ?? '',
      remaining?.p50 ?? '',
      remaining?.p1 ?? '',
      exceededWords(summary),
    ];
  }),
});

export const consumedTable = ({ hops }: Summary): Table => ({
  title: 'budget_consumed_ratio',
  columns: ['Hop', ...Array.from({ length: RATIO_BUCKETS }, (_, tenth) => `≥ ${tenth / RATIO_BUCKETS}`)],
  rows: hops.map(({ hop, consumed }) => [hop.id, ...consumed]),
  note: 'Calls by 1 − remaining ÷ received, each counted in the highest tenth that it reaches.',
});

/** The headline figures of a design over all its requests. */
export function headlines(trace: DesignTrace): Record<string, string> {
  const totals = summaryTotals(trace);
  return {
    'Complete answers': percent(totals.successRate),
    'Partial answers': percent(totals.partialRate),
    'Median wait': millis(totals.p50Ms),
    '99th percentile wait': millis(totals.p99Ms),
    'Wasted work a request': millis(totals.meanWastedMs),
    'Load on the last hop': `${Math.round(totals.lastHopLoad * 100) / 100}×`,
  };
}

function requestsTable(trace: BudgetTrace): Table {
  const { baseline, summary, request } = trace;
  const other = baseline && headlines(baseline);
  return {
    title: counted(summary.requests, 'request'),
    columns: ['Measure', 'This design', ...(baseline ? [baseline.title] : [])],
    rows: Object.entries(headlines(trace)).map(([measure, value]) => [
      measure,
      value,
      ...(other ? [other[measure]] : []),
    ]),
    note: `The last hop is ${lastHop(request.design).id}.`,
  };
}

export function tablesOf(trace: BudgetTrace): Table[] {
  const { request, summary, baseline } = trace;
  const many = summary.requests > 1;
  return [
    hopsTable(request),
    ...(baseline ? [{ ...hopsTable(baseline.request), title: `Hops: ${baseline.title}` }] : []),
    ...(many ? [requestsTable(trace), metricsTable(summary), consumedTable(summary)] : []),
  ];
}
