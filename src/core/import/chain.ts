import { group, max, min, nice, sum } from 'd3-array';
import { LIMITS, type BudgetJson, type HopJson } from '../budget/schema';
import { InputError } from '../problem';
import { quoted } from '../schema';
import { counted } from '../words';
import type { Span } from './spans';

/** A trace as a budget scenario. */
export interface Chain {
  scenario: BudgetJson;
  trace: string;
  durationMs: number;
  /** The traces in the file, slowest first. */
  traces: { id: string; name: string; durationMs: number }[];
  /** The hops as they were recorded, in the scenario's order. */
  hops: { name: string; depth: number; startMs: number; durationMs: number }[];
  notes: string[];
}

/** A span in whole milliseconds from the start of the trace, inside its parent. */
interface Call {
  name: string;
  startMs: number;
  endMs: number;
  networkMs: number;
  calls: Call[];
}

// Calls that overlap may need a hop to hold them, which takes up to a third of the hops and half of the levels.
const MOST_CALLS = Math.floor((2 * LIMITS.hops) / 3);
const MOST_DEPTH = LIMITS.depth / 2 - 1;

const lengthOf = ({ startMs, endMs }: Pick<Call, 'startMs' | 'endMs'>) => endMs - startMs;
const nameOf = ({ service, operation }: Span) =>
  `${service} ${operation}`.trim().slice(0, 60).trim() || 'unnamed';
const timed = (field: string, ms: number) => ms > 0 && { [field]: `${ms}ms` };
const everyCall = (calls: Call[]): Call[] => calls.flatMap((call) => [call, ...everyCall(call.calls)]);

function callsOf(spans: Span[]) {
  const ids = new Set(spans.map(({ id }) => id));
  const roots = spans.filter(({ id, parent }) => !ids.has(parent) || parent === id);
  if (!roots.length)
    throw new InputError('The trace has no root: its spans are each other’s parents. Export it again.');
  const children = group(
    spans.filter(({ id, parent }) => parent !== id),
    ({ parent }) => parent,
  );
  const zeroUs = min(roots, ({ startUs }) => startUs)!;
  const tally = { used: 0, clipped: 0 };

  function callOf(span: Span, shiftUs: number, fromMs: number, untilMs: number, depth: number): Call[] {
    const [ownStartMs, ownEndMs] = [span.startUs, span.endUs].map((us) => Math.round((us + shiftUs) / 1000));
    if ((span.follows && depth > 0) || ownStartMs > untilMs || ownEndMs < fromMs || depth === MOST_DEPTH)
      return [];
    const [startMs, endMs] = [Math.max(ownStartMs, fromMs), Math.min(ownEndMs, untilMs)];
    tally.clipped += +(endMs - startMs < ownEndMs - ownStartMs - 1);
    // The two sides of a remote call are one hop. Their clocks differ, so only their lengths are compared.
    const [only, second] = children.get(span.id) ?? [];
    const served = span.isClient && only && !second && !only.isClient && !only.follows ? only : span;
    const networkMs =
      served === span
        ? 0
        : Math.max(0, Math.floor((endMs - startMs - (served.endUs - served.startUs) / 1000) / 2));
    const innerShiftUs = served === span ? shiftUs : (startMs + networkMs) * 1000 - served.startUs;
    tally.used += served === span ? 1 : 2;
    const calls = (children.get(served.id) ?? []).flatMap((child) =>
      callOf(child, innerShiftUs, startMs + networkMs, endMs - networkMs, depth + 1),
    );
    return [{ name: nameOf(served), startMs, endMs, networkMs, calls }];
  }
  const calls = roots.flatMap((root) => callOf(root, -zeroUs, 0, Infinity, 0));
  return { calls, ...tally };
}

/** Only the longest calls, in order. A caller is never shorter than its callee, so none is orphaned. */
function longest(calls: Call[]): Call[] {
  const kept = new Set(
    everyCall(calls)
      .sort((a, b) => lengthOf(b) - lengthOf(a))
      .slice(0, MOST_CALLS),
  );
  const prune = (all: Call[]): Call[] =>
    all
      .filter((call) => kept.has(call))
      .sort((a, b) => a.startMs - b.startMs)
      .map((call) => ({ ...call, calls: prune(call.calls) }));
  return prune(calls);
}

/** Calls that overlap are one stage, made at once; stages follow one another. */
function stagesOf(calls: Call[]) {
  const stages: Pick<Call, 'startMs' | 'endMs' | 'calls'>[] = [];
  for (const call of calls) {
    const last = stages.at(-1);
    if (last && call.startMs < last.endMs) {
      last.calls.push(call);
      last.endMs = Math.max(last.endMs, call.endMs);
    } else stages.push({ ...call, calls: [call] });
  }
  const atOnce = ({ startMs, calls }: (typeof stages)[0]) => ({
    parallel: true,
    calls: calls.map((call) => hopOf(call, call.startMs - startMs)),
  });
  const inTurn = () => ({
    calls: stages.map((stage) =>
      stage.calls.length > 1 ? { name: 'in parallel', ...atOnce(stage) } : hopOf(stage.calls[0], 0),
    ),
  });
  return {
    busyMs: sum(stages, lengthOf),
    fields: stages.length === 1 && calls.length > 1 ? atOnce(stages[0]) : inTurn(),
  };
}

function hopOf(call: Call, queueMs: number): HopJson {
  const { busyMs, fields } = stagesOf(call.calls);
  return {
    name: call.name,
    ...timed('network', call.networkMs),
    ...timed('queue', queueMs),
    ...timed('work', lengthOf(call) - 2 * call.networkMs - busyMs),
    ...(call.calls.length > 0 && fields),
  };
}

const rowsOf = (calls: Call[], depth = 0): Chain['hops'] =>
  calls.flatMap((call) => [
    { name: call.name, depth, startMs: call.startMs, durationMs: lengthOf(call) },
    ...rowsOf(call.calls, depth + 1),
  ]);

/** The wanted trace, or else the slowest, as a chain whose hops take as long as its spans did. */
export function chainOf(all: Span[], wanted?: string): Chain {
  const sound = all.filter(
    ({ id, startUs, endUs }) => id && endUs >= startUs && endUs - startUs < LIMITS.durationMs * 500,
  );
  const byTrace = group(sound, ({ trace }) => trace);
  if (!sound.length)
    throw new InputError('The trace has no span with an id, a start and an end. Export it again.');
  const traces = Array.from(byTrace, ([id, spans]) => {
    const first = spans.reduce((a, b) => (b.startUs < a.startUs ? b : a));
    return {
      id,
      name: nameOf(first),
      durationMs: Math.round((max(spans, ({ endUs }) => endUs)! - first.startUs) / 1000),
    };
  }).sort((a, b) => b.durationMs - a.durationMs);
  const trace = wanted ?? traces[0].id;
  if (!byTrace.has(trace))
    throw new InputError(`The file has no trace ${quoted(trace)}. The slowest is ${quoted(traces[0].id)}.`);

  const spans = [...new Map(byTrace.get(trace)!.map((span) => [span.id, span])).values()];
  const { calls: found, used, clipped } = callsOf(spans);
  const calls = longest(found);
  const hops = rowsOf(calls);
  const { busyMs, fields } = stagesOf(calls);
  const [, roomyMs] = nice(0, Math.max(10, 1.25 * busyMs), 5);
  const tell = (count: number, text: string) => (count ? [`${counted(count, 'span')} ${text}.`] : []);
  return {
    scenario: {
      version: 1,
      kind: 'budget',
      title: `Trace of ${calls[0].name}`,
      budget: `${Math.min(roomyMs, LIMITS.durationMs)}ms`,
      propagation: 'deadline',
      ...fields,
    },
    trace,
    durationMs: busyMs,
    traces: traces.slice(0, 200),
    hops,
    notes: [
      ...(traces.length > 1
        ? [
            `The file holds ${counted(traces.length, 'trace')}. This is ${wanted ? '' : 'the slowest, '}${trace}.`,
          ]
        : []),
      ...(calls.length > 1
        ? [`${calls.length} spans have no parent in the file, so the client calls each of them.`]
        : []),
      ...tell(all.length - sound.length, 'had no usable id, start or end, and went unread'),
      ...tell(
        spans.length - used,
        `ran outside the caller’s wait or over ${MOST_DEPTH} levels deep, and went unused`,
      ),
      ...tell(clipped, 'outlasted the caller, and had the excess cut off'),
      ...tell(
        everyCall(found).length - hops.length,
        'did not fit, being the shortest, and became the callers’ own work',
      ),
      ...tell(
        spans.filter(({ failed }) => failed).length,
        'ended in an error; the chain keeps the time taken but not the failure',
      ),
    ],
  };
}
