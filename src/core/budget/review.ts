import { cumsum, range } from 'd3-array';
import type { Json } from '../json';
import type { Finding } from '../kind';
import { millis, writeDuration } from '../time';
import { counted, listed } from '../words';
import { backoffMs } from './calling';
import { defaultHabit, mostRepeats, type Design, type Hop } from './design';
import { endOf } from './measures';
import { repeatsOf, timesWords } from './notes';
import type { Attempt, Request } from './request';
import type { Scenario } from './scenario';
import { LIMITS } from './schema';
import { simulate } from './simulate';

/** What a hop needs to turn a late reply into an answer of its own. */
const HEADROOM_MS = 50;

export const isFanOut = (hop: Hop) => hop.parallel && hop.callees.length > 1;

const slowestCallee = ({ callees }: Hop) =>
  callees.reduce((a, b) => (b.network.p99Ms > a.network.p99Ms ? b : a));

export const leastMarginMs = (hop: Hop) =>
  Math.min(2 * slowestCallee(hop).network.p99Ms + hop.workAfterMs + HEADROOM_MS, LIMITS.durationMs);

export const leastWireTimeoutMs = ({ limitMs, sentMs, hop }: Attempt) =>
  Math.min(limitMs - sentMs + Math.max(hop.caller!.marginMs, HEADROOM_MS), LIMITS.durationMs);

export const typicalRequest = ({ typical }: Scenario) => simulate(typical, 0, 1);

/** Each hop's first attempt, by the hop's index. A hop that is never reached has none. */
export function firstAttempts({ attempts }: Request): (Attempt | undefined)[] {
  const first: Attempt[] = [];
  for (const attempt of attempts) first[attempt.hop.index] ??= attempt;
  return first;
}

const inheritedMs = (attempt: Attempt | undefined) =>
  attempt?.call ? attempt.call.limitMs - attempt.sentMs : Infinity;

const retryingAbove = ({ caller }: Hop): Hop[] =>
  caller ? [...retryingAbove(caller), ...(caller.attempts > 1 ? [caller] : [])] : [];

/** When each attempt starts after the first, if they all take this long. Jitter may cut a pause to nothing. */
const startsMs = (hop: Hop, eachMs: number) =>
  Array.from(
    cumsum(range(hop.attempts), (tries) =>
      tries > 0 ? eachMs + (hop.jitter ? 0 : backoffMs(hop, tries)) : 0,
    ),
  );

function unfitting(hop: Hop, first: Attempt): Found | false {
  const { name, attempts } = hop;
  const [allowedMs, eachMs] = [inheritedMs(first), endOf(first) - first.sentMs];
  const fitting = startsMs(hop, eachMs).filter((ms) => ms < allowedMs).length;
  if (fitting === attempts) return false;
  const room = `Only ${fitting} of the ${attempts} attempts on ${name} can start in the ${millis(allowedMs)} that its call has.`;
  const shareMs = Math.floor((allowedMs - startsMs(hop, 0).at(-1)!) / attempts);
  if (eachMs === allowedMs && hop.timeoutMs === Infinity && shareMs > 0 && hop.retryOn.includes('timeout')) {
    return {
      field: ['timeout'],
      value: writeDuration(Math.min(shareMs, LIMITS.durationMs)),
      evidence: `${room} One deadline covers them all, and with no per-try timeout the first uses it up.`,
      fix: `Give each attempt a timeout of ${millis(shareMs)}, or stop retrying.`,
    };
  }
  return {
    field: ['retry', 'attempts'],
    value: fitting,
    evidence: `${room} Each typically takes ${millis(eachMs)}${hop.backoffMs > 0 && !hop.jitter ? `, and the first backoff is ${millis(hop.backoffMs)}` : ''}.`,
    fix: `Allow ${counted(fitting, 'attempt')}, or make room for more with a shorter timeout or backoff.`,
  };
}

const IGNORING = {
  swallow: 'catches a cancellation as an ordinary error, so it retries and goes on to its next call',
  stop: 'stops when it is cancelled, but its callees are never told',
  ignore: 'never looks at cancellation or at its deadline while it works',
};

/** The edit sets `field` to `value`, unless the fix lies elsewhere and brings its own. */
type Found = Pick<Finding, 'evidence' | 'fix' | 'edit'> & { field: string[]; value?: Json };
type Check = (hop: Hop, design: Design, typical: Attempt | undefined, request: Request) => Found | false;

const FAULTS: Record<string, [title: string, check: Check]> = {
  'relative-timeout': [
    'One relative timeout is passed along',
    (hop, { propagation, budgetMs }) =>
      !hop.caller &&
      propagation === 'timeout' && {
        field: ['propagation'],
        value: 'deadline',
        evidence: `Each hop starts its own clock, of up to ${millis(budgetMs)}, however much of the client's budget has gone.`,
        fix: 'Hand on the deadline, or the time that is left.',
      },
  ],
  'dead-timeout': [
    'A timeout can never fire',
    ({ name, timeoutMs }, _, typical) =>
      timeoutMs < Infinity &&
      timeoutMs > inheritedMs(typical) && {
        field: ['timeout'],
        evidence: `The call to ${name} has a timeout of ${millis(timeoutMs)}, but inherits only ${millis(inheritedMs(typical))}.`,
        fix: `Remove the timeout, or set it below ${millis(inheritedMs(typical))}.`,
      },
  ],
  'tight-wire-timeout': [
    'No margin between the deadline and the wire timeout',
    ({ name, wireTimeoutMs }, _, typical) =>
      typical?.call !== undefined &&
      wireTimeoutMs < leastWireTimeoutMs(typical) && {
        field: ['wireTimeout'],
        value: writeDuration(leastWireTimeoutMs(typical)),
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
        value: 'propagate',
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
        value: true,
        evidence: `${name} is tried up to ${attempts} times whether or not any time is left.`,
        fix: 'Check the deadline before each backoff and each attempt.',
      },
  ],
  'equal-timeouts': [
    'The same timeout at two levels',
    ({ name, caller, timeoutMs }, _, typical) => {
      if (!caller || timeoutMs === Infinity) return false;
      const shorterMs = Math.min(timeoutMs, inheritedMs(typical)) - HEADROOM_MS;
      return (
        timeoutMs === (caller.caller ? caller.timeoutMs : caller.restartMs) && {
          field: ['timeout'],
          value: shorterMs > 0 ? writeDuration(shorterMs) : undefined,
          evidence: `${caller.name} has ${millis(timeoutMs)} and allows ${name} the same. The outer clock started first, so ${caller.name} never has time to handle the inner timeout.`,
          fix: `${shorterMs > 0 ? `Lower this timeout to ${millis(shorterMs)}` : 'Remove this timeout'}. Each should be shorter than the one around it.`,
        }
      );
    },
  ],
  'fixed-sleep': [
    'A fixed sleep is on the path',
    ({ name, sleepMs }) =>
      sleepMs > 0 && {
        field: ['sleep'],
        evidence: `${name} sleeps for ${millis(sleepMs)} on every request, however little is left.`,
        fix: 'Remove the sleep. Wait for the condition itself, or move the wait off the request path.',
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
        edit: [{ path: ['propagation'], value: 'deadline' }],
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
        value: writeDuration(leastMarginMs(hop)),
        evidence: `${hop.name} keeps ${hop.marginMs ? `a margin of ${millis(hop.marginMs)}` : 'no margin'}. The round trip to ${slowestCallee(hop).name} is ${millis(2 * slowestCallee(hop).network.p99Ms)}, and ${millis(hop.workAfterMs + HEADROOM_MS)} more is needed to answer.`,
        fix: `Give ${hop.name} a margin of ${millis(leastMarginMs(hop))} or more.`,
      },
  ],
  'nested-retries': [
    'Retries at several levels multiply',
    (hop, { hops }) => {
      const above = retryingAbove(hop);
      const others = [
        ...above,
        ...hops.filter((one) => one.attempts > 1 && retryingAbove(one).includes(hop)),
      ];
      const levels = [...above, hop].map(({ attempts }) => attempts);
      return (
        hop.attempts > 1 &&
        levels.length > 1 && {
          field: ['retry', 'attempts'],
          evidence: `When ${hop.name} is down, one request can call it ${levels.join(' × ')} = ${levels.reduce((a, b) => a * b)} times.`,
          fix: `Retry at one level only: stop retrying ${listed(others.map(({ name }) => name))}.`,
          edit: others.map(({ path }) => ({ path: [...path, 'retry'] })),
        }
      );
    },
  ],
  'retries-cannot-fit': [
    'The retries cannot fit',
    (hop, _, typical) =>
      hop.attempts > 1 && hop.deadlineAware && typical !== undefined && unfitting(hop, typical),
  ],
  'repeated-effect': [
    'An effect can happen twice',
    (hop, _, __, request) => {
      const { name, effect, idempotent } = hop;
      if (effect === undefined || idempotent || mostRepeats(hop) === 1) return false;
      const times = repeatsOf(request).get(request.design.hops[hop.index]);
      return {
        field: ['idempotencyKey'],
        value: true,
        evidence: times
          ? `In a typical request, “${effect}” happens ${timesWords(times)} at ${name}: each retry or hedge repeats it.`
          : `Retries and hedges can send ${name} the same call ${timesWords(mostRepeats(hop))}, and each can repeat “${effect}”.`,
        fix: `Send ${name} an idempotency key.`,
      };
    },
  ],
};

export function review(scenario: Scenario): Finding[] {
  const { design } = scenario;
  const request = typicalRequest(scenario);
  const typical = firstAttempts(request);
  return Object.entries(FAULTS).flatMap(([fault, [title, check]]) =>
    design.hops.flatMap((hop) => {
      const found = check(hop, design, typical[hop.index], request);
      if (!found) return [];
      const { field, value, evidence, fix } = found;
      const path = [...hop.path, ...field];
      return { fault, title, evidence, fix, edit: found.edit ?? [{ path, value }], path };
    }),
  );
}
