import type { Report, Table } from '../kind';
import { seconds } from '../time';
import { percent } from '../words';
import { review } from './review';
import { schema } from './scenario';
import { recoveryText, SERIES_COLUMNS, seriesRow } from './tables';
import { successLatencyMs } from './totals';
import type { Trace } from './trace';

function summary({ totals, scenario }: Trace): Table {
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
      ...(scenario.stalls.length > 0 ? [['Recovery after the stall', recoveryText(totals.recoveryMs)]] : []),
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
