import type { Table } from '../kind';
import { instant, seconds, spoken } from '../time';
import { capitalised, counted, percent } from '../words';
import { ENGINES } from './engines';
import { isEvent, nameOf } from './events';
import { rowMembers } from './members';
import { rowJson } from './rows';
import { mostHeld, totalsOf, waitsOf } from './totals';
import { VERDICTS, Verdict, type Trace } from './trace';
import { leansOnOthers, leastLateness, waitSettingOf } from './waiting';
import { behindOf } from './watermarks';
import { causeOf } from './why-window';
import { boundsText } from './wording';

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

function verdictText(trace: Trace, step: number): string {
  const verdict = trace.verdict[step];
  if (verdict !== Verdict.dropped) {
    const disorder = behindOf(trace.events)[step] > 0 && verdict === Verdict.onTime ? ', out of order' : '';
    return VERDICTS[verdict].replace('-', ' ').replace('between', 'in no window') + disorder;
  }
  const costly = leansOnOthers(trace.settings) && trace.steps > MOST_RERUN_STEPS;
  const leastMs = costly ? Infinity : leastLateness(trace, step);
  const fate = trace.settings.latePolicy === 'side-output' ? 'side output' : 'dropped';
  return leastMs === Infinity
    ? fate
    : `${fate}; kept by ${waitSettingOf(trace.settings)} above ${seconds(leastMs - 1)}`;
}

export function tablesOf(trace: Trace): Table[] {
  const { settings, events, rows } = trace;
  const watermark = capitalised(ENGINES[settings.engine].watermark);
  const totals = totalsOf(trace);
  const waits = waitsOf(trace);
  const wait = (ms: number | null) => (ms === null ? 'no row yet' : spoken(ms));
  return [
    tableOf(
      'Events',
      ['Step', 'Event', 'Key', 'Time', `${watermark} before`, 'Verdict'],
      trace.steps,
      (step) => {
        const before = instant(trace.watermarkBeforeMs[step]);
        if (!isEvent(events, step)) return [step, causeOf(trace, step), '', '', before, ''];
        const key = events.keys[events.key[step]];
        return [
          step,
          nameOf(events, step),
          key,
          instant(trace.timeMs[step]),
          before,
          verdictText(trace, step),
        ];
      },
    ),
    tableOf(
      'Rows',
      ['After', 'Key', 'Window', capitalised(settings.aggregate), 'Kind', 'Events'],
      rows.length,
      (row) => {
        const { after, key, count, value, timing, change } = rowJson(trace, row);
        const names =
          count > MOST_NAMES
            ? [counted(count, 'event')]
            : rowMembers(trace, row).map((step) => nameOf(events, step));
        return [
          causeOf(trace, after),
          key,
          boundsText(settings, { startMs: rows.startMs[row], endMs: rows.endMs[row] }),
          value ?? '',
          timing.replace('onTime', 'on time') + (change === 'first' ? '' : ` ${change}`),
          names.join(', '),
        ];
      },
    ),
    {
      title: 'Totals',
      columns: ['Measure', 'Value'],
      rows: [
        ['Events', totals.events],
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
    },
  ];
}
