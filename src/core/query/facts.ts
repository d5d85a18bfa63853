import type { Facts } from '../kind';
import { finiteOrNull, totalsOf } from '../streaming';
import { withLazy } from '../windows/facts';
import { booksOf, endOf } from './exchange';
import { responseJson } from './respond';
import { delayOf, valueBy, watermarkBy } from './store';
import { sweepOf } from './sweep';
import type { QueryTrace } from './trace';

export function factsOf(trace: QueryTrace): Facts {
  const { request, server, store, wanted, readyMs, attempts, outcome } = trace;
  const last = attempts.at(-1)!;
  const { status, reason, value, window, servedMs, remainingMs } = last.response;
  const { booked, overcount } = booksOf(trace);
  return withLazy(
    {
      sentMs: request.at,
      deadlineMs: request.deadline,
      networkMs: request.network,
      idempotent: request.idempotent,
      waits: server.wait,
      marginMs: server.margin,
      fallback: server.fallback,
      maxDelayMs: delayOf(store),
      floorMs: finiteOrNull(store.floorMs),
      wantedStartMs: wanted.startMs,
      wantedEndMs: wanted.endMs,
      watermarkAtSendMs: finiteOrNull(watermarkBy(store, request.at)),
      readyMs: finiteOrNull(readyMs),
      finalValue: readyMs < Infinity ? valueBy(store, wanted, Infinity) : null,
      outcome,
      attempts: attempts.length,
      elapsedMs: endOf(last) - request.at,
      status,
      reason: reason ?? null,
      value,
      servedMs,
      windowCloseMs: window.endMs,
      ageMs: servedMs - window.endMs,
      remainingMs,
      responses: attempts.map(({ response }) => responseJson(response)),
      booked,
      overcount,
    },
    {
      dropped: () => totalsOf(store.windowed).dropped,
      freshShare: () => sweepOf(trace).shareOf('fresh'),
      answeredShare: () => sweepOf(trace).shareOf('fresh', 'stale', 'partial'),
    },
  );
}
