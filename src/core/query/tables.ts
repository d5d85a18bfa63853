import type { Table } from '../kind';
import { instant } from '../time';
import { standingBy } from './cause';
import { booksOf } from './exchange';
import { missedBy } from './store';
import { sweepOf } from './sweep';
import type { QueryTrace } from './trace';
import { heldText, OUTCOMES, valueText, whyServed, whyTooLate, windowText } from './why';

export function tablesOf(trace: QueryTrace): Table[] {
  const { attempts, outcome, wanted, readyMs, store } = trace;
  const last = attempts.at(-1)!;
  const atTheEnd = standingBy(trace, Infinity);
  return [
    {
      title: 'Responses',
      columns: [
        'Sent',
        'Status',
        'Value',
        'final',
        ...(store.joined ? ['missing'] : []),
        'served_at',
        'window_close_time',
        'deadline_remaining_ms',
        'In time',
      ],
      rows: attempts.map(({ sentMs, inTime, response }) => [
        instant(sentMs),
        OUTCOMES[response.status].label,
        response.value === null ? '' : valueText(response.value),
        response.reason ? '' : String(response.final),
        ...(store.joined ? [response.missing ?? ''] : []),
        instant(response.servedMs),
        instant(response.window.endMs),
        response.remainingMs,
        inTime ? 'yes' : 'no',
      ]),
      note: `${whyServed(trace, last).sentence}${last.inTime ? '' : ` The reply is too late. ${whyTooLate(trace, last).sentence}`}`,
    },
    {
      title: 'If it were sent at another time',
      columns: ['From', 'Until', 'Outcome'],
      rows: sweepOf(trace).stretches.map((stretch) => [
        instant(stretch.fromMs),
        instant(stretch.toMs),
        OUTCOMES[stretch.outcome].label,
      ]),
    },
    {
      title: 'Totals',
      columns: ['Measure', 'Value'],
      rows: [
        ['Window asked for', windowText(trace, wanted)],
        ['It fires at', readyMs < Infinity ? instant(readyMs) : 'never'],
        ['Events too late for it', missedBy(store, wanted, Infinity).length],
        ['Outcome', OUTCOMES[outcome].label],
        ['Booked by the caller', valueText(booksOf(trace).booked)],
      ],
      note:
        atTheEnd.type === 'held'
          ? `No event is left to fire it. ${heldText(trace, atTheEnd.holders)}`
          : undefined,
    },
  ];
}
