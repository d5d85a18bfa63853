// Edits of a generated windows scenario that take a cause away, or do what an explanation says would help.
// Every step has an id, and every time is written in milliseconds.
import { traceOf } from '../../src/core/kind';
import kind from '../../src/core/windows/kind';

export const run = (json) => traceOf(kind, json);
export const ms = (value) => `${value}ms`;
export const read = (text, otherwise = undefined) =>
  text === undefined ? otherwise : parseInt(text) * (text.endsWith('ms') ? 1 : 1000);

const FAR_MS = 1e9;

/** The processing time at each step, before any replay. */
export function arrivalsOf({ events }) {
  const dueOf = (step) => read(step.arrival ?? step.time);
  let nowMs = dueOf(events.find(({ time }) => time) ?? { time: '0ms' });
  return events.map(
    (step) => (nowMs = step.time ? Math.max(nowMs, dueOf(step)) : nowMs + read(step.wait, 0)),
  );
}

function breaksGuard({ clockGuard: { ahead, behind } = {} }, { time, arrival }) {
  const leadMs = read(time) - read(arrival);
  return leadMs > read(ahead) || -leadMs > read(behind);
}

/** An event that the guard of `without` stops. */
const inert = ({ id, batch, partition }, arrivalMs) => ({
  id,
  batch,
  partition,
  arrival: ms(arrivalMs),
  time: ms(arrivalMs - 2 * FAR_MS),
});

/** These steps count for nothing, though time passes and batches end as before. The guard stops no others. */
export function without(json, steps = []) {
  const arrivals = arrivalsOf(json);
  const events = json.events.map((step, index) =>
    steps.includes(index) || breaksGuard(json, step) ? inert(step, arrivals[index]) : step,
  );
  return { ...json, clockGuard: { behind: ms(FAR_MS) }, events };
}

/** The partitions that have sent something by a step, with when they last did and the newest time they gave. */
export function heardBy(json, last) {
  const arrivals = arrivalsOf(json);
  const marked = json.watermark?.type === 'punctuated';
  const heard = new Map();
  json.events.slice(0, last).forEach((step, index) => {
    if (step.time ? breaksGuard(json, step) : !(marked && step.watermark)) return;
    const markMs = marked ? read(step.watermark, -Infinity) : read(step.time) - read(json.maxDelay, 0);
    const before = heard.get(step.partition)?.markMs ?? -Infinity;
    heard.set(step.partition, { atMs: arrivals[index], markMs: Math.max(before, markMs) });
  });
  return heard;
}

/** No processing time passes on the way to a step. */
export function frozenAt(json, step) {
  const calm = without(json);
  const [own, nowMs] = [calm.events[step], arrivalsOf(json)[step - 1]];
  const still = own.wait ? inert(own, nowMs) : { ...own, arrival: ms(nowMs) };
  return { ...calm, events: calm.events.with(step, still) };
}

/** The first steps, then some events, markers and waits. Each comes at once, unless it names its processing time. */
export function followedBy(json, position, added) {
  const calm = without(json);
  const done = calm.events.slice(0, position).filter(({ end }) => !end);
  const arrivals = arrivalsOf(calm);
  const { at, speed = 1 } = json.replay ?? {};
  const firstMs = arrivals[0] - read(json.events[0].wait, 0);
  let nowMs = arrivals[position - 1];
  const lastBatch = done.findLast(({ batch }) => batch >= 0)?.batch;
  let batch = (lastBatch ?? 0) + Number(isBetweenBatches(json, position));
  const steps = added.map(({ waitMs, markMs, timeMs, arrivesMs, partition = 0, key = 'a' }, index) => {
    const id = `added${index}`;
    if (waitMs !== undefined) {
      nowMs += waitMs * speed;
      return waitMs ? { id, wait: ms(waitMs * speed) } : [];
    }
    if (markMs !== undefined) return { id, watermark: ms(markMs), partition };
    if (arrivesMs !== undefined)
      nowMs = Math.max(nowMs, at ? firstMs + (arrivesMs - read(at)) * speed : arrivesMs);
    const batched = json.engine === 'spark' && { batch: batch++ };
    return { id, time: ms(timeMs ?? nowMs), arrival: ms(nowMs), partition, key, ...batched };
  });
  return { ...calm, events: [...done, ...steps.flat()] };
}

export const isBetweenBatches = ({ events }, position) =>
  events[position - 1].batch === undefined || events[position - 1].batch !== events[position]?.batch;
