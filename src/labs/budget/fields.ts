// How each field of a scenario is shown, in the chain's editor and as a lesson's control alike.
import { defaultHabit, type Design, type Hop } from '../../core/budget/design';
import { LIMITS, type BudgetJson } from '../../core/budget/schema';
import type { BudgetTrace } from '../../core/budget/trace';
import type { Path } from '../../core/problem';
import type { Workbench } from '../../ui/workbench.svelte';

export type Bench = Workbench<BudgetJson, BudgetTrace>;

export type Field = { label: string; hint?: string } & (
  | {
      type: 'time';
      /** How far its slider goes, in budgets. */
      reach: number;
      /** The word for 0, where that means not set. */
      unset?: string;
      signed?: boolean;
    }
  | { type: 'count'; least: number; most: number; usual: number }
  | { type: 'share' }
  | { type: 'text' }
  | { type: 'flag'; usual?: boolean }
  | { type: 'set'; options: Record<string, string> }
  | { type: 'choice'; options: Record<string, string>; usual: (design: Design) => string }
);

const span = (label: string, reach: number, hint: string): Field => ({ type: 'time', label, reach, hint });
const limit = (label: string, reach: number, hint: string, unset = 'none'): Field => ({
  type: 'time',
  label,
  reach,
  hint,
  unset,
});
const tail = (part: string) =>
  limit(`${part} p99`, 2, 'One call in a hundred takes longer than this.', 'constant');
const parallel: Field = { type: 'flag', label: 'Make calls all at once' };

export const REQUEST_FIELDS: Record<string, Field> = {
  budget: span('Budget', 2, 'How long the client will wait.'),
  propagation: {
    type: 'choice',
    label: 'What is handed on',
    options: { timeout: 'Timeout', remaining: 'Remaining', deadline: 'Deadline' },
    usual: () => 'deadline',
  },
  header: {
    type: 'choice',
    label: 'Header for the time left',
    options: { 'grpc-timeout': 'grpc-timeout', 'X-Client-Timeout-Ms': 'X-Client-Timeout-Ms' },
    usual: () => 'grpc-timeout',
  },
  cancelAt: limit('User leaves at', 1, 'The client cancels before its deadline.', 'never'),
  requests: { type: 'count', label: 'Requests', least: 1, most: 10_000, usual: 1 },
  show: { type: 'count', label: 'Request shown', least: 1, most: 100, usual: 1 },
  seed: { type: 'count', label: 'Seed', least: 0, most: 100, usual: 1 },
  parallel,
  typical: { type: 'flag', label: 'Median latencies, no failures' },
};

export const HOP_GROUPS: Record<string, Record<string, Field>> = {
  Time: {
    network: span('Network', 0.25, 'Each way.'),
    queue: span('Queue', 1, 'The wait before the hop looks at the request.'),
    work: span('Work', 1.5, 'Its own work, before its calls.'),
    margin: span('Margin', 0.25, 'Kept back from its callees, to answer in.'),
    workBefore: span('Caller’s work', 1, 'How long its caller works before making this call.'),
    workAfter: span('Work after calls', 1, 'Its own work, after its last call.'),
  },
  Limits: {
    timeout: limit('Timeout', 1.5, 'For each attempt. The deadline wins if it is sooner.'),
    wireTimeout: limit('Wire timeout', 1.5, 'When the caller’s socket gives up.'),
    minBudget: span('Least budget', 1, 'With less than this it refuses to start.'),
    sleep: span('Fixed sleep', 1, 'Before its work, on every request.'),
    skew: {
      type: 'time',
      label: 'Clock skew',
      reach: 1,
      signed: true,
      hint: 'How far ahead its clock runs.',
    },
    delta: span('Delta', 0.25, 'Taken off the time left, for network and queue.'),
  },
  'Tails and failures': {
    networkP99: tail('Network'),
    queueP99: tail('Queue'),
    workP99: tail('Work'),
    failureRate: { type: 'share', label: 'Failure rate' },
    failFirst: { type: 'count', label: 'First attempts that fail', least: 0, most: 5, usual: 0 },
  },
  'Retries and hedging': {
    'retry.attempts': {
      type: 'count',
      label: 'Attempts',
      least: 1,
      most: LIMITS.attempts / 4,
      usual: 1,
      hint: 'The first try and its retries.',
    },
    'retry.backoff': span('Backoff', 0.5, 'Doubles with each retry.'),
    hedgeAfter: limit('Hedge after', 1, 'With no answer by then, one copy is sent.', 'never'),
    'retry.on': {
      type: 'set',
      label: 'Retry after',
      options: { error: 'An error', timeout: 'Its timeout', 'deadline-exceeded': 'A missed deadline' },
    },
    'retry.jitter': { type: 'flag', label: 'Jitter the backoff' },
    'retry.deadlineAware': { type: 'flag', label: 'Stop retrying at the deadline', usual: true },
    'retry.giveUpEarly': {
      type: 'flag',
      label: 'Give up if a backoff cannot fit',
      usual: true,
      hint: 'gRPC does not: it waits until the deadline.',
    },
  },
  'Cancellation and effects': {
    onCancel: {
      type: 'choice',
      label: 'When its caller leaves',
      options: {
        propagate: 'Stop and pass it on',
        stop: 'Stop, tell nobody',
        swallow: 'Treat it as an error',
        ignore: 'Work on',
      },
      usual: ({ propagation }) => defaultHabit(propagation),
    },
    effect: { type: 'text', label: 'Effect, such as payment' },
    idempotencyKey: {
      type: 'flag',
      label: 'Idempotency key',
      hint: 'A repeat of the call has no second effect.',
    },
  },
  'Fan-out': {
    parallel,
    onTimeout: {
      type: 'choice',
      label: 'When a callee has no answer',
      options: {
        'hard-fail': 'Hard fail',
        'best-effort': 'Best effort',
        checkpoint: 'Checkpoint',
        degraded: 'Degraded',
      },
      usual: () => 'hard-fail',
    },
    shardBudget: limit('Shard budget', 1, 'The most that any one of its calls may take.'),
    fallback: span('Fallback', 0.25, 'The cost of a degraded answer.'),
    copies: { type: 'count', label: 'Copies of this hop', least: 1, most: 20, usual: 1 },
  },
};

const HOP_FIELDS = new Map(Object.values(HOP_GROUPS).flatMap((group) => Object.entries(group)));

export interface Control {
  field: Field;
  path: Path;
  /** The hop's name, if it is a hop's field. */
  owner?: string;
}

export const pathOf = (hop: Hop, key: string): Path => [...hop.path, ...key.split('.')];

/** Finds `budget`, `gateway.margin`, `calls.0.margin` or `calls[0].margin`. */
export function controlNamed(name: string, { hops }: Design): Control | undefined {
  if (Object.hasOwn(REQUEST_FIELDS, name)) return { field: REQUEST_FIELDS[name], path: [name] };
  const dotted = name.replace(/\[(\d+)\]/g, '.$1');
  for (const hop of hops.slice(1)) {
    for (const prefix of [`${hop.path.join('.')}.`, `${hop.id}.`]) {
      const key = dotted.slice(prefix.length);
      const field = dotted.startsWith(prefix) && HOP_FIELDS.get(key);
      if (field) return { field, path: pathOf(hop, key), owner: hop.name };
    }
  }
  return undefined;
}
