import { refuse, type Path } from '../problem';
import { counted } from '../words';
import { keyOf, latency, type Latency } from './dice';
import { FAILURES, LIMITS } from './schema';
import type { CancelHabit, DesignFields, Failure, HopFields, Policy, Propagation } from './schema';

export type HeaderName = 'x-deadline-ms' | NonNullable<DesignFields['header']>;

/** A service in the chain, with every default filled in. A limit that is not set is Infinity. */
export interface Hop {
  /** Its place in `Design.hops`. */
  index: number;
  /** The name, with `#2` after it if an earlier hop has the same one. */
  id: string;
  name: string;
  path: Path;
  key: number;
  depth: number;
  caller: Hop | undefined;
  /** Its calls in the order that it makes them, so a hop with copies is listed that many times. */
  callees: Hop[];
  copies: number;
  network: Latency;
  queue: Latency;
  work: Latency;
  /** How long its caller works before calling it. */
  workBeforeMs: number;
  workAfterMs: number;
  sleepMs: number;
  marginMs: number;
  minBudgetMs: number;
  timeoutMs: number;
  wireTimeoutMs: number;
  deltaMs: number;
  skewMs: number;
  failureRate: number;
  failFirst: number;
  attempts: number;
  retryOn: readonly Failure[];
  backoffMs: number;
  jitter: boolean;
  deadlineAware: boolean;
  givesUpEarly: boolean;
  hedgeAfterMs: number;
  onCancel: CancelHabit;
  effect: string | undefined;
  idempotent: boolean;
  parallel: boolean;
  shardBudgetMs: number;
  policy: Policy;
  fallbackMs: number;
  /** The length that it counts down afresh under `timeout` propagation. */
  restartMs: number;
  /** How often one request can call it, if every retry and hedge above it is used. */
  mostCalls: number;
}

export interface Design {
  budgetMs: number;
  propagation: Propagation;
  /** None under `timeout` propagation. */
  header: HeaderName | undefined;
  cancelAtMs: number;
  /** The client, then each hop before those that it calls. */
  hops: Hop[];
  mostCalls: number;
}

function latencyOf(fields: HopFields, part: 'network' | 'queue' | 'work', path: Path, typical: boolean) {
  const medianMs = fields[part] ?? 0;
  const p99Ms = fields[`${part}P99`] ?? medianMs;
  const at = [...path, `${part}P99`];
  if (p99Ms < medianMs) refuse(at, `must be at least the median, which is "${part}": ${medianMs}ms.`);
  if (p99Ms > 0 && medianMs === 0) refuse(at, `needs a median. Set "${part}" to more than 0.`);
  return latency(medianMs, typical ? medianMs : p99Ms);
}

/** With `typical`, every latency is its median and nothing fails. */
export function designOf(design: DesignFields, under: Path, typical: boolean): Design {
  const { budget: budgetMs, propagation = 'deadline' } = design;
  const hops: Hop[] = [];
  const ids = new Set<string>();
  let mostCalls = 0;

  function add(fields: HopFields, path: Path, caller?: Hop): Hop {
    const { name, retry = {}, copies = 1, timeout = Infinity } = fields;
    let id = name;
    for (let nth = 2; ids.has(id); nth++) id = `${name}#${nth}`;
    ids.add(id);
    const attempts = retry.attempts ?? 1;
    const hop: Hop = {
      index: hops.length,
      id,
      name,
      path,
      key: keyOf(id),
      depth: caller ? caller.depth + 1 : 0,
      caller,
      callees: [],
      copies,
      network: latencyOf(fields, 'network', path, typical),
      queue: latencyOf(fields, 'queue', path, typical),
      work: latencyOf(fields, 'work', path, typical),
      workBeforeMs: fields.workBefore ?? 0,
      workAfterMs: fields.workAfter ?? 0,
      sleepMs: fields.sleep ?? 0,
      marginMs: fields.margin ?? 0,
      minBudgetMs: fields.minBudget ?? 0,
      timeoutMs: timeout,
      wireTimeoutMs: fields.wireTimeout ?? Infinity,
      deltaMs: fields.delta ?? 0,
      skewMs: fields.skew ?? 0,
      failureRate: typical ? 0 : (fields.failureRate ?? 0),
      failFirst: typical ? 0 : (fields.failFirst ?? 0),
      attempts,
      retryOn: retry.on ?? FAILURES,
      backoffMs: retry.backoff ?? 0,
      jitter: !typical && (retry.jitter ?? false),
      deadlineAware: retry.deadlineAware ?? true,
      givesUpEarly: retry.giveUpEarly ?? true,
      hedgeAfterMs: fields.hedgeAfter ?? Infinity,
      onCancel: fields.onCancel ?? defaultHabit(propagation),
      effect: fields.effect,
      idempotent: fields.idempotencyKey ?? false,
      parallel: fields.parallel ?? false,
      shardBudgetMs: fields.shardBudget ?? Infinity,
      policy: fields.onTimeout ?? 'hard-fail',
      fallbackMs: fields.fallback ?? 0,
      restartMs: caller ? Math.min(caller.restartMs, caller.shardBudgetMs, timeout) : budgetMs,
      mostCalls: (caller?.mostCalls ?? 1) * copies * (attempts + (fields.hedgeAfter ? 1 : 0)),
    };
    hops.push(hop);
    if (caller) mostCalls += hop.mostCalls;
    if (mostCalls > LIMITS.callsPerRequest) {
      refuse(
        path,
        `retries, hedges and copies multiply to ${counted(mostCalls, 'call')} for one request by this hop, ` +
          `and the limit is ${counted(LIMITS.callsPerRequest, 'call')}. Use fewer attempts or copies.`,
      );
    }
    fields.calls?.forEach((calleeFields, index) => {
      const callee = add(calleeFields, [...path, 'calls', index], hop);
      for (let copy = 0; copy < callee.copies; copy++) hop.callees.push(callee);
    });
    if (hop.parallel) hop.callees.sort((a, b) => a.workBeforeMs - b.workBeforeMs);
    return hop;
  }

  add({ name: 'client', onCancel: 'propagate', parallel: design.parallel, calls: design.calls }, under);
  const headers = {
    timeout: undefined,
    remaining: design.header ?? 'grpc-timeout',
    deadline: 'x-deadline-ms',
  } as const;
  return {
    budgetMs,
    propagation,
    header: headers[propagation],
    cancelAtMs: design.cancelAt ?? Infinity,
    hops,
    mostCalls,
  };
}

/** A service that is told of no deadline has, as a rule, no cancellation either. */
export const defaultHabit = (propagation: Propagation): CancelHabit =>
  propagation === 'timeout' ? 'ignore' : 'propagate';

/** The deepest hop, and the last of those: where multiplied load lands. */
export const lastHop = ({ hops }: Design) =>
  hops.reduce((last, hop) => (hop.depth >= last.depth ? hop : last));

/** How often retries and hedges, of a hop and of those above it, can send it one and the same call. */
export const mostRepeats = ({ caller, attempts, hedgeAfterMs }: Hop): number =>
  caller ? mostRepeats(caller) * (attempts + (hedgeAfterMs < Infinity ? 1 : 0)) : 1;
