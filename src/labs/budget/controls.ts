// Each field of a scenario as a control: a slider beside the plot, or a small box in the chain's editor.
import { tickStep } from 'd3-array';
import { defaultHabit } from '../../core/budget/design';
import { LIMITS, type BudgetJson } from '../../core/budget/schema';
import { valueAt, type Json } from '../../core/json';
import type { Path } from '../../core/problem';
import { readDuration } from '../../core/time';
import type { Control } from '../../ui/controls/control';
import type { ControlOf } from '../shell/definition';
import type { NamedControl } from '../shell/state.svelte';
import type { BudgetLab } from './state.svelte';

/** Makes the control for a field from the value that the JSON gives it, if any. */
type Field = (given: Json | undefined, lab: BudgetLab) => Control<BudgetJson>;

/** `reach` is how far the slider goes, in budgets. `from` is its start, where that is not 0. */
const span =
  (label: string, reach: number, hint: string, unset = '0', from?: 'one step' | 'minus reach'): Field =>
  (given, { bench }) => {
    // From the scenario's start, so that a track does not stretch as the budget is dragged.
    const reachMs = reach * readDuration(bench.start.budget)!;
    const step = Math.max(1, tickStep(0, reachMs, 200));
    const max = Math.ceil(reachMs / step) * step;
    const min = from && { 'one step': step, 'minus reach': -max }[from];
    const value = readDuration(String(given)) ?? 0;
    return {
      type: 'time',
      unit: 'ms',
      tone: 'watermark',
      label,
      hint,
      value,
      min,
      max,
      step,
      unset: unset || undefined,
    };
  };
const limit = (label: string, reach: number, hint: string) => span(label, reach, hint, 'none');
const tail = (part: string) =>
  span(`${part} p99`, 2, 'One call in a hundred takes longer than this.', 'constant');
const count =
  (label: string, min: number, max: number, usual: number, hint?: string): Field =>
  (given) => ({ type: 'number', label, hint, min, max, value: Number(given ?? usual) });
const flag =
  (label: string, usual = false, hint?: string): Field =>
  (given) => ({ type: 'switch', label, hint, value: Boolean(given ?? usual) });
const choice =
  (
    label: string,
    options: Record<string, string>,
    usual = (_: BudgetLab) => Object.keys(options)[0],
  ): Field =>
  (given, lab) => ({ type: 'choice', label, options, value: String(given ?? usual(lab)) });

const parallel = flag('Make calls all at once');
const FAILURES = { error: 'An error', timeout: 'Its timeout', 'deadline-exceeded': 'A missed deadline' };

export const REQUEST_FIELDS = {
  budget: span('Budget', 2, 'How long the client will wait.', '', 'one step'),
  propagation: (_, { scenario }) => ({
    type: 'choice',
    label: 'What is handed on',
    options: { timeout: 'Timeout', remaining: 'Remaining', deadline: 'Deadline' },
    inSight: true,
    value: scenario.design.propagation,
  }),
  header: choice('Header for the time left', {
    'grpc-timeout': 'grpc-timeout',
    'X-Client-Timeout-Ms': 'X-Client-Timeout-Ms',
  }),
  cancelAt: span('User leaves at', 1, 'The client cancels before its deadline.', 'never'),
  requests: count('Requests', 1, 10_000, 1),
  show: count('Request shown', 1, 100, 1),
  seed: count('Seed', 0, 100, 1),
  parallel,
  typical: flag('Median latencies, no failures'),
} satisfies Record<string, Field>;

export const HOP_GROUPS = {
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
    skew: span('Clock skew', 1, 'How far ahead its clock runs.', '0', 'minus reach'),
    delta: span('Delta', 0.25, 'Taken off the time left, for network and queue.'),
  },
  'Tails and failures': {
    networkP99: tail('Network'),
    queueP99: tail('Queue'),
    workP99: tail('Work'),
    failureRate: (given) => ({
      type: 'share',
      label: 'Failure rate',
      tone: 'dropped',
      max: 1,
      value: Number(given ?? 0),
    }),
    failFirst: count('First attempts that fail', 0, 5, 0),
  },
  'Retries and hedging': {
    'retry.attempts': count('Attempts', 1, LIMITS.attempts / 4, 1, 'The first try and its retries.'),
    'retry.backoff': span('Backoff', 0.5, 'Doubles with each retry.'),
    hedgeAfter: span('Hedge after', 1, 'With no answer by then, one copy is sent.', 'never'),
    'retry.on': (given) => ({
      type: 'set',
      label: 'Retry after',
      options: FAILURES,
      value: (given ?? Object.keys(FAILURES)) as string[],
    }),
    'retry.jitter': flag('Jitter the backoff'),
    'retry.deadlineAware': flag('Stop retrying at the deadline', true),
    'retry.giveUpEarly': flag(
      'Give up if a backoff cannot fit',
      true,
      'gRPC does not: it waits until the deadline.',
    ),
  },
  'Cancellation and effects': {
    onCancel: choice(
      'When its caller leaves',
      {
        propagate: 'Stop and pass it on',
        stop: 'Stop, tell nobody',
        swallow: 'Treat it as an error',
        ignore: 'Work on',
      },
      ({ scenario }) => defaultHabit(scenario.design.propagation),
    ),
    effect: (given) => ({ type: 'text', label: 'Effect, such as payment', value: String(given ?? '') }),
    idempotencyKey: flag('Idempotency key', false, 'A repeat of the call has no second effect.'),
  },
  'Fan-out': {
    parallel,
    onTimeout: choice('When a callee has no answer', {
      'hard-fail': 'Hard fail',
      'best-effort': 'Best effort',
      checkpoint: 'Checkpoint',
      degraded: 'Degraded',
    }),
    shardBudget: limit('Shard budget', 1, 'The most that any one of its calls may take.'),
    fallback: span('Fallback', 0.25, 'The cost of a degraded answer.'),
    copies: count('Copies of this hop', 1, 20, 1),
  },
} satisfies Record<string, Record<string, Field>>;

function controlAt(lab: BudgetLab, field: Field, under: Path, key: string) {
  const path = [...under, ...key.split('.')];
  return { ...field(valueAt(lab.json, path), lab), path };
}

export const editorControls = (lab: BudgetLab, fields: Record<string, Field>, under: Path): NamedControl[] =>
  Object.entries(fields).map(([key, field]) => ({
    ...controlAt(lab, field, under, key),
    name: [...under, key].join('.'),
    max: undefined,
  }));

/** A hint shows only where its control is the one thing to try. */
function beside(lab: BudgetLab, field: Field, under: Path, key: string) {
  const control = controlAt(lab, field, under, key);
  return lab.view.controls?.length === 1 ? control : { ...control, hint: undefined };
}

const ofRequest = ([key, field]: [string, Field]) => [key, (lab: BudgetLab) => beside(lab, field, [], key)];

const ofHop = ([key, field]: [string, Field]) => [
  `*.${key}`,
  (lab: BudgetLab, subject: string) => {
    const hop = lab.scenario.design.hops
      .slice(1)
      .find(({ id, path }) => [id, path.join('.')].includes(subject));
    const control = hop && beside(lab, field, hop.path, key);
    return control && { ...control, label: `${hop.name}: ${control.label.toLowerCase()}` };
  },
];

type HopField = {
  [Title in keyof typeof HOP_GROUPS]: keyof (typeof HOP_GROUPS)[Title];
}[keyof typeof HOP_GROUPS];

export const controls = Object.fromEntries([
  ...Object.entries<Field>(REQUEST_FIELDS).map(ofRequest),
  ...Object.values(HOP_GROUPS).flatMap((fields) => Object.entries<Field>(fields).map(ofHop)),
]) as Record<keyof typeof REQUEST_FIELDS | `*.${HopField}`, ControlOf<BudgetLab>>;
