import { groups } from 'd3-array';
import { millis } from '../time';
import { listed, percent } from '../words';
import type { Cause, Factor } from './causes';
import type { Hop } from './design';
import type { CancelHabit } from './schema';

const DEAFNESS: Partial<Record<CancelHabit, string>> = {
  stop: 'is not passed on by',
  swallow: 'is taken for an error by',
  ignore: 'is ignored by',
};

/** Factors that read alike share one phrase, so `name` may list several hops. */
const PHRASES: Record<Factor['field'], (name: string, hop: Hop) => string> = {
  budget: (_, { restartMs }) => `the client’s budget of ${millis(restartMs)}`,
  spare: (_, { restartMs }) => `the budget of ${millis(restartMs)}`,
  cancelAt: () => 'that the user walked away',
  timeout: (name, { timeoutMs }) => `the timeout of ${millis(timeoutMs)} on ${name}`,
  wireTimeout: (name, { wireTimeoutMs }) => `the wire timeout of ${millis(wireTimeoutMs)} on ${name}`,
  shardBudget: (name, { shardBudgetMs }) => `the shard budget of ${millis(shardBudgetMs)} at ${name}`,
  margin: (name, { marginMs }) => `the margin of ${millis(marginMs)} that ${name} keeps`,
  minBudget: (name, { minBudgetMs }) => `the least budget of ${millis(minBudgetMs)} at ${name}`,
  skew: (name, { skewMs }) =>
    `the clock of ${name}, which is ${millis(Math.abs(skewMs))} ${skewMs > 0 ? 'ahead' : 'behind'}`,
  delta: (name, { deltaMs }) => `the delta of ${millis(deltaMs)} that ${name} takes off`,
  failFirst: (name, { failFirst }) =>
    `that ${name} is set to fail its first ${failFirst > 1 ? `${failFirst} attempts` : 'attempt'}`,
  failureRate: (name, { failureRate }) => `the failure rate of ${percent(failureRate)} at ${name}`,
  hedgeAfter: (name) => `the hedge on ${name}: the other attempt answered first`,
  deadlineAware: (name) => `that retries of ${name} are blind to the deadline`,
  onTimeout: (name, { policy }) => `the ${policy} policy of ${name}`,
  onCancel: (name, { onCancel }) => `that a cancellation ${DEAFNESS[onCancel]} ${name}`,
  network: (name) => `the network on the way to ${name}`,
  queue: (name) => `the queue at ${name}`,
};

function phrasesOf(cause: Cause): string[] {
  const phrase = (name: string, { field, hop }: Factor) => PHRASES[field](name, hop);
  return groups(cause, (one) => phrase('', one)).map(([, alike]) =>
    phrase(listed(alike.map(({ hop }) => hop.name)), alike[0]),
  );
}

export const causeName = (cause: Cause) => listed(phrasesOf(cause));

export const causeWords = (cause: Cause) =>
  `The ${phrasesOf(cause).length > 1 ? 'causes are' : 'cause is'} ${causeName(cause)}.`;

/** The client's budget is the limit that a reader assumes, so only another one needs naming. */
export const isBudgetAlone = (cause: Cause) => cause.every(({ field }) => field === 'budget');
