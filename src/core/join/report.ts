import * as z from 'zod/mini';
import type { Report, Table } from '../kind';
import { instant } from '../time';
import { isEvent, nameOf } from '../windows/events';
import { tableOf } from '../windows/tables';
import { Verdict } from '../windows/trace';
import { causeOf } from '../windows/why-window';
import { boundsText } from '../windows/wording';
import { contractOf } from './contract';
import { pairedFrom, totalsOf } from './position';
import { resultOf } from './result';
import { reviewOf } from './review';
import { SIDES, endSchema, eventSchema, settingsSchema } from './scenario';
import type { JoinTrace } from './trace';

function tablesOf(trace: JoinTrace): Table[] {
  const { events, pairs, steps, verdict, windowed } = trace;
  const totals = totalsOf(trace);
  const fate = (step: number) =>
    verdict[step] === Verdict.dropped ? 'dropped' : pairedFrom(trace)[step] > steps ? 'no pair' : 'paired';
  return [
    tableOf(
      'Events',
      ['Step', 'Event', 'Side', 'Key', 'Time', 'Watermark before', 'Outcome'],
      steps,
      (step) => {
        const before = instant(trace.watermarkBeforeMs[step]);
        if (!isEvent(events, step)) return [step, causeOf(trace, step), '', '', '', before, ''];
        return [
          step,
          nameOf(events, step),
          SIDES[trace.side[step]],
          events.keys[events.key[step]],
          instant(trace.timeMs[step]),
          before,
          fate(step),
        ];
      },
    ),
    tableOf(
      'Pairs',
      ['After', 'Key', 'Left', 'Right', ...(windowed ? ['Window'] : [])],
      pairs.length,
      (pair) => {
        const [left, row] = [pairs.left[pair], pairs.row[pair]];
        return [
          causeOf(trace, pairs.after[pair]),
          events.keys[events.key[left]],
          nameOf(events, left),
          nameOf(events, pairs.right[pair]),
          ...(windowed
            ? [
                boundsText(windowed.settings, {
                  startMs: windowed.rows.startMs[row],
                  endMs: windowed.rows.endMs[row],
                }),
              ]
            : []),
        ];
      },
    ),
    {
      title: 'Totals',
      columns: ['Measure', 'Value'],
      rows: [
        ['Left events', totals.left],
        ['Right events', totals.right],
        ['Pairs', totals.pairs],
        ['With no pair', totals.unmatched],
        ['Dropped', totals.dropped],
      ],
    },
  ];
}

export default {
  schema: z.extend(settingsSchema, { events: z.optional(z.array(z.union([eventSchema, endSchema]))) }),
  result: resultOf,
  tables: tablesOf,
  review: reviewOf,
  contract: contractOf,
} satisfies Report<JoinTrace>;
