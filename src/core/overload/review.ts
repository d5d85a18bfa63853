import type { Finding } from '../kind';
import { seconds } from '../time';
import { counted, percent } from '../words';
import { capacityPerSecond, meanWorkMs } from './scenario';
import type { Trace } from './trace';
import { lengthText } from './why';

const NOTABLE_WASTE = 0.05;
const NOTABLE_REQUESTS_PER_CALL = 1.25;

type Check = (trace: Trace) => Finding | false;

const rateText = (perSecond: number) => `${Math.round(perSecond * 10) / 10} a second`;

const overCapacity: Check = ({ scenario, scenario: { load } }) =>
  load.arrivals !== 'closed' &&
  load.perSecond > capacityPerSecond(scenario) && {
    fault: 'over-capacity',
    title: 'More calls arrive than the server can do',
    evidence: `Calls arrive at ${rateText(load.perSecond)}, and the server can do ${rateText(capacityPerSecond(scenario))}.`,
    fix: 'Add workers, or shed the excess early. No queue can hold it.',
    path: ['load', 'perSecond'],
  };

const queueOutlastsTimeout: Check = ({ scenario, scenario: { server, client }, totals }) => {
  const waitMs = (totals.peakQueue * meanWorkMs(scenario)) / server.workers;
  return (
    server.order === 'fifo' &&
    waitMs >= client.timeout &&
    totals.wastedShare >= NOTABLE_WASTE && {
      fault: 'queue-outlasts-timeout',
      title: 'The queue is longer than anyone will wait',
      evidence: `It reached ${counted(totals.peakQueue, 'request')}, about ${lengthText(waitMs)} of work. Clients wait ${lengthText(client.timeout)}.`,
      fix: 'Bound the queue to what can be served within the timeout, serve the newest first, or use CoDel.',
      path: ['server', 'queueLimit'],
    }
  );
};

const workForNobody: Check = ({ scenario, totals }) =>
  totals.late > 0 &&
  totals.wastedShare >= NOTABLE_WASTE && {
    fault: 'work-for-nobody',
    title: 'The server answers clients that have left',
    evidence: `${counted(totals.late, 'reply', 'replies')} came too late, and ${percent(totals.wastedShare)} of all work was wasted.`,
    fix:
      scenario.server.expired === 'serve'
        ? 'Send the deadline with each request, drop those that have expired, and abort work at the deadline.'
        : 'Abort work at the deadline: a request can expire while it is being served.',
    path: ['server', 'expired'],
  };

const multipliedLoad: Check = ({ totals }) =>
  totals.requestsPerCall >= NOTABLE_REQUESTS_PER_CALL && {
    fault: 'multiplied-load',
    title: 'Retries and hedges multiply the load',
    evidence: `${counted(totals.calls, 'call')} became ${counted(totals.requests, 'request')}.`,
    fix: 'Give retries a budget or a circuit breaker, and hedge later. Backoff delays this load but removes none.',
    path: ['client'],
  };

const neverRecovers: Check = ({ scenario: { stalls, duration }, totals }) =>
  stalls.length > 0 &&
  stalls.every((stall) => stall.from + stall.for < duration / 2) &&
  !totals.recovered && {
    fault: 'never-recovers',
    title: 'The failure outlasts its cause',
    evidence: `Every stall was over in the first half of the run, and calls were still failing at ${seconds(duration)}.`,
    fix: 'Bound the queue, abort expired work, or limit retries, so that the backlog can drain.',
    path: ['stalls'],
  };

const checks = [overCapacity, queueOutlastsTimeout, workForNobody, multipliedLoad, neverRecovers];

export const review = (trace: Trace): Finding[] => checks.flatMap((check) => check(trace) || []);
