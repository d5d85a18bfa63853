import type { Report, Table } from '../kind';
import { seconds } from '../time';
import { percent } from '../words';
import { isStalled } from './recovery';
import { review } from './review';
import { schema } from './scenario';
import { recoveryText, SERIES_COLUMNS, seriesRow } from './tables';
import { successLatencyMs } from './totals';
import type { Trace } from './trace';

function summary(trace: Trace): Table {
  const { totals, scenario } = trace;
  const from = scenario.measureFrom > 0 ? ` from ${seconds(scenario.measureFrom)}` : '';
  return {
    title: 'Totals',
    columns: ['Measure', 'Value'],
    rows: [
      ['Calls', totals.calls],
      ['Succeeded', totals.succeeded],
      [`Availability${from}`, percent(totals.availability)],
      ['Requests sent', totals.requests],
      ['Answered too late', totals.late],
      ['Shed', totals.shed],
      ['Wasted work', percent(totals.wastedShare)],
      ['Longest queue', totals.peakQueue],
      ...(isStalled(scenario) ? [['Recovery after the stall', recoveryText(trace)]] : []),
    ],
  };
}

function overTime({ series }: Trace): Table {
  return {
    title: 'Over time',
    columns: SERIES_COLUMNS,
    rows: series.endsMs.map((_, bucket) => seriesRow(series, bucket)),
    note: `Each row covers the ${seconds(series.bucketMs)} before its time. Goodput is replies that a client used.`,
  };
}

export default {
  schema,
  result: (trace) => ({
    ...trace.totals,
    medianMs: successLatencyMs(trace, 0.5),
    p99Ms: successLatencyMs(trace, 0.99),
    series: trace.series,
  }),
  tables: (trace) => [overTime(trace), summary(trace)],
  review,
} satisfies Report<Trace>;
