import type { Table } from '../../kind';
import {
  ENGINES,
  Timing,
  Verdict,
  admitted,
  behindOf,
  boundsText,
  causeOf,
  isBusy,
  isEvent,
  leansOnOthers,
  leastLateness,
  mostHeld,
  nameOf,
  rowJson,
  rowMembers,
  runsInBatches,
  taskOf,
  totalsOf,
  verdictWords,
  waitSettingOf,
  waitsOf,
  watermarkAt,
  type Trace,
} from '../../streaming';
import { instant, seconds, spoken } from '../../time';
import { capitalised, counted, percent } from '../../words';
import { secondsAsMillis } from '../review/clocks';
import { edgesText, hasOddEdges } from '../why/edges';
import { MOST_LISTED, owedAt, whyNoRow } from '../why/no-row';
import { replacingText } from '../why/row';

const MOST_NAMES = 8;
/** Finding a session event's least lateness means running again, which a long table cannot do on every line. */
const MOST_RERUN_STEPS = 1000;

export const tableOf = (
  title: string,
  columns: string[],
  length: number,
  line: (index: number) => Table['rows'][0],
): Table => ({
  title,
  columns,
  rows: Array.from({ length }, (_, index) => line(index)),
});

type Maybe<Value> = Value | false | undefined;

/** A table from its columns, and the notes under it. Those that do not apply are left out. */
function tableBy(
  title: string,
  length: number,
  columns: Record<string, Maybe<(index: number) => string | number>>,
  notes: Maybe<string>[],
): Table {
  const shown = Object.entries(columns).flatMap(([name, cell]) => (cell ? { name, cell } : []));
  const names = shown.map(({ name }) => name);
  const table = tableOf(title, names, length, (index) => shown.map(({ cell }) => cell(index)));
  return { ...table, note: notes.filter(Boolean).join(' ') || undefined };
}

function verdictText(trace: Trace, step: number): string {
  const verdict = trace.verdict[step];
  const words = verdictWords(trace, verdict).split(',')[0];
  if (verdict === Verdict.onTime && behindOf(admitted(trace))[step] > 0) return `${words}, out of order`;
  const costly = leansOnOthers(trace.settings) && trace.steps > MOST_RERUN_STEPS;
  const leastMs = verdict !== Verdict.dropped || costly ? Infinity : leastLateness(trace, step);
  return leastMs === Infinity
    ? words
    : `${words}; kept by ${waitSettingOf(trace.settings)} above ${seconds(leastMs - 1)}`;
}

/** The batch of a step, where Spark's events name theirs. */
const batchOf = ({ settings, events: { batch } }: Trace) =>
  runsInBatches(settings) && batch && ((step: number) => (batch[step] >= 0 ? batch[step] : ''));

function eventsTable(trace: Trace): Table {
  const { settings, events } = trace;
  const ofEvent = (cell: (step: number) => string | number) => (step: number) =>
    isEvent(events, step) ? cell(step) : '';
  const columns = {
    Step: (step: number) => step,
    Event: (step: number) => causeOf(trace, step),
    Key: ofEvent((step) => events.keys[events.key[step]]),
    Partition: settings.partitions > 1 && ofEvent((step) => events.partition?.[step] ?? 0),
    Batch: batchOf(trace),
    Time: ofEvent((step) => instant(trace.timeMs[step])),
    [`${capitalised(ENGINES[settings.engine].watermark)} before`]: (step: number) =>
      trace.task && !isEvent(events, step) ? '' : instant(trace.watermarkBeforeMs[step]),
    Verdict: ofEvent((step) => verdictText(trace, step)),
  };
  return tableBy('Events', trace.steps, columns, [
    secondsAsMillis(events),
    trace.task &&
      'Kafka Streams runs one task for each partition, with its own stream time and its own windows. Set "repartition" to true to send all events through one.',
  ]);
}

function rowsTable(trace: Trace, unexplained: boolean): Table {
  const { settings, events, rows, windows } = trace;
  const batch = batchOf(trace);
  const inEmptyBatch = (row: number) =>
    runsInBatches(settings) && !isBusy(settings) && rows.timing[row] === Timing.onTime;
  const columns = {
    After: (row: number) => causeOf(trace, rows.after[row]),
    Batch: batch && ((row: number) => `${inEmptyBatch(row) ? 'empty, after ' : ''}${batch(rows.after[row])}`),
    Key: (row: number) => events.keys[windows.key[rows.window[row]]],
    Partition: trace.task && ((row: number) => taskOf(trace, rows.window[row])),
    Window: (row: number) => boundsText(settings, { startMs: rows.startMs[row], endMs: rows.endMs[row] }),
    [capitalised(settings.aggregate)]: (row: number) => rowJson(trace, row).value ?? '',
    Kind(row: number) {
      const { timing, change } = rowJson(trace, row);
      return timing.replace('onTime', 'on time') + (change === 'first' ? '' : ` ${change}`);
    },
    Events: (row: number) =>
      rows.count[row] > MOST_NAMES
        ? counted(rows.count[row], 'event')
        : rowMembers(trace, row)
            .map((step) => nameOf(events, step))
            .join(', '),
  };
  return tableBy('Rows', rows.length, columns, [
    unexplained && whyNoRow(trace).sentence,
    replacingText(trace),
    windows.length > 0 && hasOddEdges(settings.window) && edgesText(settings, windows.startMs[0]),
    rows.length > 0 &&
      inEmptyBatch(0) &&
      'Spark emits these in an empty batch. A busy stream has none, so each comes with the next batch of events: turn "emptyBatches" off to see that.',
  ]);
}

function owedTable(trace: Trace, owed: ReturnType<typeof owedAt>): Table {
  const { settings, events, windows, steps } = trace;
  const { title, sentence } = whyNoRow(trace, steps, owed);
  const { watermark } = ENGINES[settings.engine];
  const of = (cell: (id: number) => string | number) => (index: number) => cell(owed[index].id);
  const columns = {
    Key: of((id) => events.keys[windows.key[id]]),
    Partition: trace.task && of((id) => taskOf(trace, id)),
    Window: of((id) => boundsText(settings, { startMs: windows.startMs[id], endMs: windows.endMs[id] })),
    Events: of((id) => windows.size[id]),
    [capitalised(watermark)]: of((id) => instant(watermarkAt(trace, steps, taskOf(trace, id)))),
    'Must reach': (index: number) => instant(owed[index].dueMs),
  };
  return tableBy(title, Math.min(owed.length, MOST_LISTED), columns, [sentence]);
}

function totalsTable(trace: Trace): Table {
  const totals = totalsOf(trace);
  const waits = waitsOf(trace);
  const wait = (ms: number | null) =>
    ms !== null ? spoken(ms) : totals.rows ? 'all rows are early' : 'no row yet';
  return {
    title: 'Totals',
    columns: ['Measure', 'Value'],
    rows: [
      ['Events', totals.events],
      ...(trace.settings.clockGuard ? [['Set aside by the clock guard', totals.setAside]] : []),
      ['Out of order', totals.outOfOrder],
      ['Late but counted', totals.late],
      [
        totals.diverted ? 'Sent to the side output' : 'Dropped',
        `${totals.dropped} (${percent(totals.droppedShare)})`,
      ],
      ['Rows', totals.rows],
      ['Windows still open', totals.held],
      ['Most windows open at once', mostHeld(trace)],
      ['Mean wait for a first row', wait(waits.firstRowMs)],
      ['Mean wait for a final row', wait(waits.finalRowMs)],
    ],
  };
}

export function tablesOf(trace: Trace): Table[] {
  const owed = owedAt(trace, trace.steps);
  return [
    eventsTable(trace),
    rowsTable(trace, !owed.length && !trace.rows.length),
    totalsTable(trace),
    ...(owed.length ? [owedTable(trace, owed)] : []),
  ];
}
