import { sum } from 'd3-array';
import { LIMITS } from '../budget/schema';
import type { Finding } from '../kind';
import { millis, spoken, writeDuration } from '../time';
import { percent } from '../words';
import { latenessOf, roundedUp, stepSizeOf } from '../streaming';
import { causeOfLateness } from './cause';
import { delayOf } from './store';
import { sweepOf } from './sweep';
import type { QueryTrace } from './trace';

type Check = (trace: QueryTrace) => Finding | false;

/** What a margin keeps beyond the way back, if the deadline has room for it. */
const SPARE_MS = 100;

const deadlineBelowNetwork: Check = (trace) => {
  const { network, deadline } = trace.request;
  const longerMs = 2 * network + deadline;
  const [field, ms] =
    longerMs <= LIMITS.durationMs ? ['deadline', longerMs] : ['network', Math.floor(deadline / 4)];
  return (
    causeOfLateness(trace).type === 'network' && {
      fault: 'deadline-below-network',
      title: 'No reply can be back in time',
      evidence: `The network takes ${millis(network)} each way, and the caller waits ${millis(deadline)}.`,
      fix:
        field === 'deadline'
          ? `Lengthen the deadline to ${spoken(ms)}, which adds the way there and back.`
          : `Bring the server within ${spoken(ms)} of the caller.`,
      edit: [{ path: ['request', field], value: writeDuration(ms) }],
      path: ['request', 'deadline'],
    }
  );
};

function unansweredShare(trace: QueryTrace) {
  const { stretches, lengthMs } = sweepOf(trace);
  return sum(stretches, ({ outcome, fromMs, toMs }) => (outcome === 'fresh' ? 0 : toMs - fromMs)) / lengthMs;
}

const deadlineBelowDelay: Check = (trace) => {
  const { request, server, store } = trace;
  return (
    server.fallback === 'fail' &&
    request.deadline <= delayOf(store) && {
      fault: 'deadline-below-delay',
      title: 'The deadline cannot wait for the watermark',
      evidence: `The caller waits ${spoken(request.deadline)} and the watermark trails by at least ${spoken(delayOf(store))}. Of the requests for this window, ${percent(unansweredShare(trace))} get no answer.`,
      fix: 'Fall back on the last closed window, flagged, or lengthen the deadline.',
      edit: [{ path: ['server', 'fallback'], value: 'last-closed' }],
      path: ['server', 'fallback'],
    }
  );
};

const thinMargin: Check = (trace) => {
  const {
    request: { network, deadline },
    server,
  } = trace;
  const marginMs = network + Math.min(SPARE_MS, Math.ceil((deadline - 2 * network) / 2));
  return (
    server.wait &&
    server.margin <= network &&
    causeOfLateness(trace).type === 'margin' && {
      fault: 'thin-margin',
      title: 'The server waits too long to reply in time',
      evidence: `It stops waiting ${millis(server.margin)} before the deadline, and its reply takes ${millis(network)}.`,
      fix: `Give it a margin of ${millis(marginMs)}. Anything above ${millis(network)} will do.`,
      edit: [{ path: ['server', 'margin'], value: writeDuration(marginMs) }],
      path: ['server', 'margin'],
    }
  );
};

const noFreshnessFloor: Check = ({ server, store }) => {
  const stepMs = stepSizeOf(store.windowed.settings.window)!;
  const marginMs = roundedUp(stepMs + Math.ceil(stepMs / 10));
  return (
    server.fallback === 'last-closed' &&
    store.floorMs === Infinity && {
      fault: 'no-freshness-floor',
      title: 'A window of any age can be served',
      evidence: 'If the stream stalls, its last closed window is the answer for ever.',
      fix: `Set a freshness margin of ${spoken(marginMs)}, a little over the time from one window to the next.`,
      edit: [{ path: ['server', 'freshnessMargin'], value: writeDuration(marginMs) }],
      path: ['server', 'freshnessMargin'],
    }
  );
};

const doubleCount: Check = ({ request, store }) =>
  request.attempts > 1 &&
  !request.idempotent &&
  latenessOf(store.windowed.settings) > 0 && {
    fault: 'double-count',
    title: 'A retry can count a window twice',
    evidence:
      'The caller retries and adds up its answers, and late events can revise a row between two of them.',
    fix: 'Make the caller idempotent: keep one entry for each key and window, and overwrite it.',
    edit: [{ path: ['request', 'idempotent'], value: true }],
    path: ['request', 'idempotent'],
  };

const checks = [deadlineBelowNetwork, deadlineBelowDelay, thinMargin, noFreshnessFloor, doubleCount];

export const reviewOf = (trace: QueryTrace): Finding[] => checks.flatMap((check) => check(trace) || []);
