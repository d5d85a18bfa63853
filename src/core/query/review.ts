import type { Finding } from '../kind';
import { millis, spoken } from '../time';
import { percent } from '../words';
import { latenessOf } from '../windows/engines';
import { delayOf } from './store';
import { sweepOf } from './sweep';
import type { QueryTrace } from './trace';

export function reviewOf(trace: QueryTrace): Finding[] {
  const { request, server, store } = trace;
  const delayMs = delayOf(store);
  const findings: (Finding | false)[] = [
    server.fallback === 'fail' &&
      request.deadline <= delayMs && {
        fault: 'deadline-below-delay',
        title: 'The deadline cannot wait for the watermark',
        evidence: `The caller waits ${spoken(request.deadline)} and the watermark trails by at least ${spoken(delayMs)}. Of the requests for this window, ${percent(1 - sweepOf(trace).shareOf('fresh'))} get no answer.`,
        fix: 'Fall back on the last closed window, flagged, or lengthen the deadline.',
        path: ['server', 'fallback'],
      },
    server.wait &&
      server.margin <= request.network && {
        fault: 'thin-margin',
        title: 'The server waits too long to reply in time',
        evidence: `It stops waiting ${millis(server.margin)} before the deadline, and its reply takes ${millis(request.network)}.`,
        fix: `Give it a margin above ${millis(request.network)}.`,
        path: ['server', 'margin'],
      },
    server.fallback === 'last-closed' &&
      store.floorMs === Infinity && {
        fault: 'no-freshness-floor',
        title: 'A window of any age can be served',
        evidence: 'If the stream stalls, its last closed window is the answer for ever.',
        fix: 'Set a freshness margin of a little over one window.',
        path: ['server', 'freshnessMargin'],
      },
    request.attempts > 1 &&
      !request.idempotent &&
      latenessOf(store.windowed.settings) > 0 && {
        fault: 'double-count',
        title: 'A retry can count a window twice',
        evidence:
          'The caller retries and adds up its answers, and late events can revise a row between two of them.',
        fix: 'Make the caller idempotent: keep one entry for each key and window, and overwrite it.',
        path: ['request', 'idempotent'],
      },
  ];
  return findings.filter((finding) => finding !== false);
}
