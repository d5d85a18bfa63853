import type { Design } from './design';
import type { Attempt } from './request';

/** What the client's clock reads at time 0 of a simulation: 2026-03-14 10:00:00 UTC. */
const EPOCH_MS = 1_773_482_400_000;

/** The deadline as the caller's own clock reads it. */
const instantSentMs = ({ limitMs, call }: Attempt) => limitMs + call!.caller.hop.skewMs;

/** When a hop that leaves its queue at `nowMs` believes that its time is up, on the client's clock. */
export function believedDeadlineMs({ propagation }: Design, attempt: Attempt, nowMs: number): number {
  const { hop, limitMs, sentMs } = attempt;
  if (propagation === 'deadline') return instantSentMs(attempt) - hop.skewMs;
  return propagation === 'remaining' ? nowMs + limitMs - sentMs - hop.deltaMs : nowMs + hop.restartMs;
}

/** The header line that carried an attempt's budget. */
export function headerSent({ header }: Design, attempt: Attempt): string | undefined {
  if (!header || !attempt.call) return undefined;
  if (header === 'x-deadline-ms') return `${header}: ${EPOCH_MS + instantSentMs(attempt)}`;
  return `${header}: ${attempt.limitMs - attempt.sentMs}${header === 'grpc-timeout' ? 'm' : ''}`;
}
