import { group, least, nice } from 'd3-array';
import { LIMITS, type BudgetJson } from '../../budget/schema';
import { InputError } from '../../problem';
import { quoted } from '../../schema';
import { millis } from '../../time';
import { counted } from '../../words';
import { callFields } from './span-hops';
import { callsOf, extentOf, lengthUs, MOST_DEPTH, type Call } from './span-tree';
import { hexId, type Span } from './spans';

/** A trace as a budget scenario. Its recorded lengths keep their fractions of a millisecond. */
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

/** Calls that overlap may need a hop to hold them, which takes up to a third of the hops. */
const MOST_CALLS = Math.floor((2 * LIMITS.hops) / 3);

/** As `millis`, but a span of a few microseconds does not read as none. */
export const recordedMillis = (ms: number) =>
  ms < 1 ? `${Math.round(ms * 1000) / 1000}\u00a0ms` : millis(ms);

const everyCall = (calls: Call[]): Call[] => calls.flatMap((call) => [call, ...everyCall(call.calls)]);
/** Jaeger leaves out an id's leading zeros, and other tools write them. */
const comparable = (id: string) => hexId(id.trim()).replace(/^0+/, '');

/** Only the longest calls, in order. A caller is never shorter than its callee, so none is orphaned. */
function longest(calls: Call[]): Call[] {
  const kept = new Set(
    everyCall(calls)
      .sort((a, b) => lengthUs(b) - lengthUs(a))
      .slice(0, MOST_CALLS),
  );
  const prune = (all: Call[]): Call[] =>
    all
      .filter((call) => kept.has(call))
      .sort((a, b) => a.startUs - b.startUs)
      .map((call) => ({ ...call, calls: prune(call.calls) }));
  return prune(calls);
}

const rowsOf = (calls: Call[], depth = 0): Chain['hops'] =>
  calls.flatMap((call) => [
    { name: call.name, depth, startMs: call.startUs / 1000, durationMs: lengthUs(call) / 1000 },
    ...rowsOf(call.calls, depth + 1),
  ]);

/** The root's own time, as its spans' clocks may differ. Where a root waited for nothing, all the time that they cover. */
function summaryOf(spans: Span[]) {
  const { calls, ...tally } = callsOf(spans);
  const isDetached = tally.unused > 0 && calls.every((root) => root.calls.length === 0);
  const durationMs = lengthUs(extentOf(isDetached ? spans : calls)) / 1000;
  const name = least(calls, ({ startUs }) => startUs)!.name;
  return { id: spans[0].trace, name, durationMs, spans, calls, isDetached, ...tally };
}

/** The wanted trace, or else the slowest, as a chain whose hops start and end when its spans did. */
export function chainOf(all: Span[], wanted?: string): Chain {
  const sound = all.filter(
    (span) => span.id && lengthUs(span) >= 0 && lengthUs(span) < LIMITS.durationMs * 500,
  );
  if (!sound.length)
    throw new InputError('The file has no span with an id, a start and an end. Export the trace again.');
  const byTrace = group(sound, ({ trace }) => comparable(trace));
  const traces = Array.from(byTrace.values(), summaryOf).sort((a, b) => b.durationMs - a.durationMs);
  const trace =
    wanted === undefined ? traces[0] : traces.find(({ id }) => comparable(id) === comparable(wanted));
  if (!trace)
    throw new InputError(`The file has no trace ${quoted(wanted)}. The slowest is ${quoted(traces[0].id)}.`);

  const calls = longest(trace.calls);
  const hops = rowsOf(calls);
  const { endMs, fields } = callFields(calls);
  const [, roomyMs] = nice(0, Math.max(10, 1.25 * endMs), 5);
  const tell = (count: number, text: string) => count > 0 && `${counted(count, 'span')} ${text}.`;
  const notes = [
    traces.length > 1 &&
      `The file holds ${counted(traces.length, 'trace')}. This is ${wanted ? '' : 'the slowest, '}${trace.id}.`,
    trace.isDetached &&
      `The root waited for nothing: its other spans ran without it, so no deadline on it covers them. Together the spans cover ${recordedMillis(trace.durationMs)}.`,
    calls.length > 1 && `${calls.length} spans have no parent in the file, so the client calls each of them.`,
    tell(all.length - sound.length, 'had no usable id, start or end, and went unread'),
    tell(trace.unused, `ran outside the caller’s wait or over ${MOST_DEPTH} levels deep, and went unused`),
    tell(trace.transport, 'came from the client’s side of a remote call, and became its network time'),
    tell(trace.clipped, 'outlasted the caller, and had the excess cut off'),
    tell(
      everyCall(trace.calls).length - hops.length,
      'did not fit, being the shortest, and became the callers’ own work',
    ),
    tell(
      hops.filter(({ durationMs }) => durationMs > 0 && durationMs < 1).length,
      'took under 1 ms, and the chain counts whole milliseconds',
    ),
    tell(
      trace.spans.filter(({ failed }) => failed).length,
      'ended in an error; the chain keeps the time taken but not the failure',
    ),
  ];
  return {
    scenario: {
      version: 1,
      kind: 'budget',
      title: `Trace of ${trace.name}`,
      budget: `${Math.min(roomyMs, LIMITS.durationMs)}ms`,
      propagation: 'deadline',
      ...fields,
    },
    trace: trace.id,
    durationMs: lengthUs(extentOf(calls)) / 1000,
    traces: traces.slice(0, 200).map(({ id, name, durationMs }) => ({ id, name, durationMs })),
    hops,
    notes: notes.filter((note) => note !== false),
  };
}
