import { SIDES } from '../join/scenario';
import type { Span } from '../streaming';
import type { QueryScenario } from './scenario';
import { closedMs, fasterSideBy, lastEndedBy, valueBy, watermarkBy } from './store';
import type { Response, Store } from './trace';

type Content = Pick<Response, 'status' | 'reason' | 'window' | 'value' | 'missing'>;

const failure = (reason: Response['reason'], window: Span): Content => ({
  status: 'failed',
  reason,
  window,
  value: null,
});

/** The best that the server has at an instant. Only the wanted window, once fired, is ever called fresh. */
function bestBy(store: Store, server: QueryScenario['server'], wanted: Span, nowMs: number): Content {
  const watermarkMs = watermarkBy(store, nowMs);
  if (watermarkMs >= wanted.endMs)
    return { status: 'fresh', window: wanted, value: valueBy(store, wanted, nowMs) };
  if (server.fallback === 'last-closed' && watermarkMs > -Infinity) {
    const window = lastEndedBy(store, watermarkMs);
    if (window.endMs > store.firstMs)
      return { status: 'stale', window, value: valueBy(store, window, nowMs) };
  }
  const faster = server.fallback === 'partial' && fasterSideBy(store, wanted, nowMs);
  if (!faster) return failure('not-ready', wanted);
  return { status: 'partial', window: wanted, value: faster.events, missing: SIDES[1 - faster.side] };
}

export function respond(
  store: Store,
  server: QueryScenario['server'],
  wanted: Span,
  { servedMs, remainingMs, expired }: { servedMs: number; remainingMs: number; expired: boolean },
): Response {
  let content = expired ? failure('expired', wanted) : bestBy(store, server, wanted, servedMs);
  if (content.status !== 'failed' && servedMs - content.window.endMs > store.floorMs)
    content = failure('too-old', content.window);
  const final = content.status !== 'failed' && closedMs(store, content.window) <= servedMs;
  return { ...content, final, servedMs, remainingMs, watermarkMs: watermarkBy(store, servedMs) };
}

/** A response as it goes on the wire. */
export const responseJson = ({ status, reason, window, value, final, missing, ...times }: Response) => ({
  ...(reason
    ? { error: reason }
    : {
        value,
        stale: status === 'stale',
        partial: status === 'partial',
        ...(missing && { missing }),
        final,
      }),
  served_at: times.servedMs,
  window_close_time: window.endMs,
  deadline_remaining_ms: times.remainingMs,
});
