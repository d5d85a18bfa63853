import type { Table } from '../kind';
import { instant } from '../time';
import { booksOf } from './exchange';
import { sweepOf } from './sweep';
import type { QueryTrace } from './trace';
import { OUTCOMES, whyServed, windowText } from './why';

export function tablesOf(trace: QueryTrace): Table[] {
  const { attempts, outcome, wanted, readyMs } = trace;
  return [
    {
      title: 'Responses',
      columns: [
        'Sent',
        'Status',
        'Value',
        'served_at',
        'window_close_time',
        'deadline_remaining_ms',
        'In time',
      ],
      rows: attempts.map(({ sentMs, inTime, response }) => [
        instant(sentMs),
        OUTCOMES[response.status].label,
        response.value ?? '',
        instant(response.servedMs),
        instant(response.window.endMs),
        response.remainingMs,
        inTime ? 'yes' : 'no',
      ]),
      note: whyServed(trace, attempts.at(-1)!).sentence,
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
        ['Outcome', OUTCOMES[outcome].label],
        ['Booked by the caller', booksOf(trace).booked],
      ],
    },
  ];
}
