import type { Table } from '../kind';
import { instant, seconds, spoken } from '../time';
import { capitalised, counted, percent } from '../words';
import { ENGINES } from './engines';
import { isEvent, nameOf } from './events';
import { rowMembers } from './members';
import { rowJson } from './rows';
import { mostHeld, totalsOf, waitsOf } from './totals';
import { VERDICTS, Verdict, type Trace } from './trace';
import { leastLateness, waitSettingOf } from './waiting';
import { behindOf } from './watermarks';
import { causeOf } from './why-window';
import { boundsText } from './wording';

const MOST_LINES = 200;
const MOST_NAMES = 8;

/** A table of the first lines of a list, which says so if it is cut short. */
export function firstLines(
  title: string,
  columns: string[],
  length: number,
  line: (index: number) => Table['rows'][0],
): Table {
  const rows = Array.from({ length: Math.min(length, MOST_LINES) }, (_, index) => line(index));
  const note = `The first ${MOST_LINES} of ${counted(length, 'line')}. Add --json for the whole result.`;
  return { title, columns, rows, ...(length > MOST_LINES && { note }) };
}

function verdictText(trace: Trace, step: number): string {
  const verdict = trace.verdict[step];
  if (verdict !== Verdict.dropped) {
    const disorder = behindOf(trace.events)[step] > 0 && verdict === Verdict.onTime ? ', out of order' : '';
    return VERDICTS[verdict].replace('-', ' ').replace('between', 'in no window') + disorder;
  }
  const leastMs = leastLateness(trace, step);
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
    firstLines(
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
    firstLines(
      'Rows',
      ['After', 'Key', 'Window', capitalised(settings.aggregate), 'Kind', 'Events'],
      rows.length,
      (row) => {
        const { after, key, value, timing, change } = rowJson(trace, row);
        const members = rowMembers(trace, row);
        const names = members.slice(0, MOST_NAMES).map((step) => nameOf(events, step));
        return [
          causeOf(trace, after),
          key,
          boundsText(settings, { startMs: rows.startMs[row], endMs: rows.endMs[row] }),
          value ?? '',
          timing.replace('onTime', 'on time') + (change === 'first' ? '' : ` ${change}`),
          names.join(', ') + (members.length > MOST_NAMES ? ', …' : ''),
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
