import type { Finding } from '../kind';
import { millis } from '../time';
import { counted } from '../words';
import { defaultHabit, type Design, type Hop } from './design';
import type { Attempt } from './request';
import type { Scenario } from './scenario';
import { simulate } from './simulate';

/** What a hop needs to turn a late reply into an answer of its own. */
const HEADROOM_MS = 50;

export const isFanOut = (hop: Hop) => hop.parallel && hop.callees.length > 1;

const slowestCallee = ({ callees }: Hop) =>
  callees.reduce((a, b) => (b.network.p99Ms > a.network.p99Ms ? b : a));

export const leastMarginMs = (hop: Hop) =>
  2 * slowestCallee(hop).network.p99Ms + hop.workAfterMs + HEADROOM_MS;

export const leastWireTimeoutMs = ({ limitMs, sentMs, hop }: Attempt) =>
  limitMs - sentMs + Math.max(hop.caller!.marginMs, HEADROOM_MS);

/** Each hop's first attempt on a typical day, by the hop's index. A hop that is never reached has none. */
export function typicalAttempts({ typical }: Scenario): (Attempt | undefined)[] {
  const first: Attempt[] = [];
  for (const attempt of simulate(typical, 0, 1).attempts) first[attempt.hop.index] ??= attempt;
  return first;
}

const retryingAbove = ({ caller }: Hop): Hop[] =>
  caller ? [...retryingAbove(caller), ...(caller.attempts > 1 ? [caller] : [])] : [];

const IGNORING = {
  swallow: 'catches a cancellation as an ordinary error, so it retries and goes on to its next call',
  stop: 'stops when it is cancelled, but its callees are never told',
  ignore: 'never looks at cancellation or at its deadline while it works',
};

type Found = Omit<Finding, 'fault' | 'title' | 'path'> & { field: string[] };
type Check = (hop: Hop, design: Design, typical: Attempt | undefined) => Found | false;

const FAULTS: Record<string, [title: string, check: Check]> = {
  'relative-timeout': [
    'One relative timeout is passed along',
    (hop, { propagation, budgetMs }) =>
      !hop.caller &&
      propagation === 'timeout' && {
        field: ['propagation'],
        evidence: `Each hop starts its own clock, of up to ${millis(budgetMs)}, however much of the client's budget has gone.`,
        fix: 'Hand on the deadline, or the time that is left.',
      },
  ],
  'dead-timeout': [
    'A timeout can never fire',
    ({ name, timeoutMs }, _, typical) => {
      const inheritedMs = typical?.call ? typical.call.limitMs - typical.sentMs : Infinity;
      return (
        timeoutMs < Infinity &&
        timeoutMs > inheritedMs && {
          field: ['timeout'],
          evidence: `The call to ${name} has a timeout of ${millis(timeoutMs)}, but inherits only ${millis(inheritedMs)}.`,
          fix: `Remove the timeout, or set it below ${millis(inheritedMs)}.`,
        }
      );
    },
  ],
  'tight-wire-timeout': [
    'No margin between the deadline and the wire timeout',
    ({ name, wireTimeoutMs }, _, typical) =>
      typical?.call !== undefined &&
      wireTimeoutMs < leastWireTimeoutMs(typical) && {
        field: ['wireTimeout'],
        evidence: `The connection to ${name} is cut after ${millis(wireTimeoutMs)} and the call may take ${millis(typical.limitMs - typical.sentMs)}, so a slow call can end as a broken socket and not as a missed deadline.`,
        fix: `Raise the wire timeout to ${millis(leastWireTimeoutMs(typical))} or more.`,
      },
  ],
  'swallowed-cancellation': [
    'Cancellation is swallowed',
    ({ name, onCancel, callees }, { propagation }) =>
      onCancel !== 'propagate' &&
      onCancel !== defaultHabit(propagation) &&
      (onCancel !== 'stop' || callees.length > 0) && {
        field: ['onCancel'],
        evidence: `${name} ${IGNORING[onCancel]}.`,
        fix: 'Stop on a cancellation, and pass it on to every call in flight.',
      },
  ],
  'retry-after-deadline': [
    'A retry can follow the deadline',
    ({ name, attempts, deadlineAware }) =>
      attempts > 1 &&
      !deadlineAware && {
        field: ['retry', 'deadlineAware'],
        evidence: `${name} is tried up to ${attempts} times whether or not any time is left.`,
        fix: 'Check the deadline before each backoff and each attempt.',
      },
  ],
  'equal-timeouts': [
    'The same timeout at two levels',
    ({ name, caller, timeoutMs }) =>
      caller !== undefined &&
      timeoutMs < Infinity &&
      timeoutMs === (caller.caller ? caller.timeoutMs : caller.restartMs) && {
        field: ['timeout'],
        evidence: `${caller.name} has ${millis(timeoutMs)} and allows ${name} the same. The outer clock started first, so ${caller.name} never has time to handle the inner timeout.`,
        fix: 'Make each timeout shorter than the one around it.',
      },
  ],
  'fixed-sleep': [
    'A fixed sleep is on the path',
    ({ name, sleepMs }) =>
      sleepMs > 0 && {
        field: ['sleep'],
        evidence: `${name} sleeps for ${millis(sleepMs)} on every request, however little is left.`,
        fix: 'Wait for the condition itself, or move the wait off the request path.',
      },
  ],
  'unbounded-fan-out': [
    'A fan-out has no deadline',
    (hop, { propagation }) =>
      isFanOut(hop) &&
      propagation === 'timeout' &&
      hop.shardBudgetMs === Infinity &&
      hop.callees.some(({ timeoutMs }) => timeoutMs === Infinity) && {
        field: ['parallel'],
        evidence: `${hop.name} makes ${counted(hop.callees.length, 'call')} at once with no deadline and no shard budget, so the slowest holds up the rest.`,
        fix: 'Hand the deadline to every shard, or give each a budget.',
      },
  ],
  'thin-margin': [
    'A margin is too thin',
    (hop) =>
      hop.caller !== undefined &&
      hop.callees.length > 0 &&
      hop.marginMs < leastMarginMs(hop) && {
        field: ['margin'],
        evidence: `${hop.name} keeps ${hop.marginMs ? `a margin of ${millis(hop.marginMs)}` : 'no margin'}. The round trip to ${slowestCallee(hop).name} is ${millis(2 * slowestCallee(hop).network.p99Ms)}, and ${millis(hop.workAfterMs + HEADROOM_MS)} more is needed to answer.`,
        fix: `Give ${hop.name} a margin of ${millis(leastMarginMs(hop))} or more.`,
      },
  ],
  'nested-retries': [
    'Retries at several levels multiply',
    (hop) => {
      const levels = [...retryingAbove(hop), hop].map(({ attempts }) => attempts);
      return (
        hop.attempts > 1 &&
        levels.length > 1 && {
          field: ['retry', 'attempts'],
          evidence: `When ${hop.name} is down, one request calls it ${levels.join(' × ')} = ${levels.reduce((a, b) => a * b)} times.`,
          fix: 'Retry at one level only.',
        }
      );
    },
  ],
};

export function review(scenario: Scenario): Finding[] {
  const { design } = scenario;
  const typical = typicalAttempts(scenario);
  return Object.entries(FAULTS).flatMap(([fault, [title, check]]) =>
    design.hops.flatMap((hop) => {
      const found = check(hop, design, typical[hop.index]);
      return found
        ? { fault, title, evidence: found.evidence, fix: found.fix, path: [...hop.path, ...found.field] }
        : [];
    }),
  );
}
