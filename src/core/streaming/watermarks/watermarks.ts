import { latest, latestRun, once } from '../../cache';
import { finish } from '../../kind';
import { ENGINES, flushesAtEnd, hasTasks } from '../engines/engines';
import { admitted } from '../input/clock-guard';
import { taskColumn } from '../inspect/tasks';
import { Step, isEvent, type Events } from '../model/events';
import { isBusy, type Scenario, type Settings } from '../model/settings';
import type { Timeline } from '../model/trace';

const cachedClock = latest<Float64Array>();

/**
 * The processing time at each step. It never goes back. An event with no `arrival` comes as soon as it can:
 * at its own time, or at once if that is past.
 */
export function clockOf({ events, settings: { replay } }: Scenario): Float64Array {
  return cachedClock(events, [replay], () => {
    const { timeMs, arrivalMs, what } = events;
    const dueMs = (step: number) => (arrivalMs && arrivalMs[step] >= -Infinity ? arrivalMs : timeMs)[step];
    const first = what ? what.indexOf(Step.event) : 0;
    const firstMs = dueMs(first) ?? 0;
    const clockMs = new Float64Array(timeMs.length);
    for (let step = 0, nowMs = firstMs; step < timeMs.length; step++) {
      if (isEvent(events, step)) nowMs = Math.max(nowMs, dueMs(step));
      else if (what![step] === Step.wait) nowMs += timeMs[step];
      clockMs[step] = replay ? replay.at + Math.floor((nowMs - firstMs) / replay.speed) : nowMs;
    }
    return clockMs;
  });
}

/** For each step, how far it is behind the newest event time before it. Above 0 it is out of order. */
export const behindOf = once((events: Events) => {
  const { timeMs } = events;
  const behindMs = new Float64Array(timeMs.length);
  for (let step = 0, newestMs = -Infinity; step < timeMs.length; step++) {
    if (!isEvent(events, step)) continue;
    newestMs = Math.max(newestMs, timeMs[step]);
    behindMs[step] = newestMs - timeMs[step];
  }
  return behindMs;
});

/** Whether the watermark is the processing clock itself, and if so how far behind it. */
export function clockLagOf({ settings: { clock, engine, watermark, maxDelay } }: Scenario) {
  if (clock === 'processing' && !ENGINES[engine].followsEvents) return 0;
  return watermark.type === 'wall-clock' ? maxDelay : undefined;
}

export const endsBatch = ({ batch }: Events, step: number) => !batch || batch[step] !== batch[step + 1];

const tickAfter = (timeMs: number, intervalMs: number) => (Math.floor(timeMs / intervalMs) + 1) * intervalMs;

/**
 * When a partition falls idle if it is silent from `sinceMs` on. Flink needs more than the timeout to pass, and
 * looks only as its watermark timer ticks: one tick finds the last event, and the next starts the count.
 */
export function idleAt(settings: Settings, sinceMs: number, hasSpoken = true): number {
  const { engine, watermark, idleTimeout = Infinity } = settings;
  if (!ENGINES[engine].withIdleness) return sinceMs + idleTimeout;
  if (watermark.type !== 'periodic') return sinceMs + idleTimeout + 1;
  const countedFromMs = tickAfter(sinceMs, watermark.interval) + (hasSpoken ? watermark.interval : 0);
  return tickAfter(countedFromMs + idleTimeout, watermark.interval);
}

/** Follows the partitions' watermarks through the steps: call `arrive`, then `take`, for each in turn. */
export class Tracker {
  watermarkMs = -Infinity;
  /** Flink's source is idle from when all partitions are until the watermark next rises. It then sends no end. */
  asleep = false;
  /** Each partition's own watermark, and whether it is left out as idle. */
  readonly marksMs: Float64Array;
  readonly idle: Uint8Array;
  readonly timeMs: Float64Array;
  /** Set when time can move between steps. */
  readonly clockMs: Float64Array | undefined;
  /** Set when each partition keeps its own time. `watermarkMs` is then that of the latest step's task. */
  readonly task: Int32Array | undefined;
  readonly #settings: Settings;
  readonly #events: Events;
  readonly #delaysMs: Float64Array;
  readonly #seenMs: Float64Array;
  readonly #idleAtMs: Float64Array;
  readonly #clockLagMs: number | undefined;
  readonly #intervalMs: number;
  readonly #idleMs: number;
  readonly #punctuated: boolean;
  readonly #batched: boolean;
  readonly #busy: boolean;
  /** On a busy stream, the watermark that the next batch will apply. */
  #pendingMs = 0;
  readonly #withIdleness: boolean;
  /** When the last partition will fall idle. */
  #allIdleMs: number;
  /** No partition can fall idle before this. */
  #nextIdleMs = -Infinity;

  constructor(scenario: Scenario, delaysMs?: readonly number[]) {
    const { watermark, idleTimeout = 0, maxDelay, clock, engine, partitions } = scenario.settings;
    this.#settings = scenario.settings;
    this.#withIdleness = !!ENGINES[engine].withIdleness;
    this.#events = admitted(scenario);
    if (hasTasks(scenario.settings)) this.task = taskColumn(scenario.events);
    this.#busy = isBusy(scenario.settings);
    this.#batched = !!ENGINES[engine].batched;
    this.#punctuated = watermark.type === 'punctuated';
    this.#intervalMs = watermark.type === 'periodic' ? watermark.interval : 0;
    this.#clockLagMs = clockLagOf(scenario);
    const byClock = this.#clockLagMs !== undefined;
    this.#idleMs = byClock ? 0 : idleTimeout;
    if (this.#batched) this.watermarkMs = 0;
    const shared = byClock || (ENGINES[engine].followsEvents && !this.task);
    this.marksMs = new Float64Array(shared ? 1 : partitions).fill(this.watermarkMs);
    this.#seenMs = this.marksMs.slice();
    this.#delaysMs = this.marksMs.map((_, partition) => delaysMs?.[partition] ?? maxDelay);
    this.idle = new Uint8Array(this.marksMs.length);
    if (this.#intervalMs || idleTimeout || byClock) this.clockMs = clockOf(scenario);
    this.#allIdleMs = idleAt(scenario.settings, this.clockMs?.[0] ?? 0, false);
    this.#idleAtMs = this.marksMs.map(() => this.#allIdleMs);
    this.timeMs = clock === 'processing' ? clockOf(scenario) : scenario.events.timeMs;
  }

  /** An event up to this time changes nothing, so `take` can be skipped for it. */
  get ignoresUpToMs(): number {
    const plain = this.marksMs.length === 1 && !this.clockMs && !this.#batched && !this.#punctuated;
    return plain ? this.#seenMs[0] + this.#delaysMs[0] : -Infinity;
  }

  /** Lets processing time pass up to the step. */
  arrive(step: number) {
    if (this.task) this.watermarkMs = this.marksMs[this.task[step]];
    if (!this.clockMs) return;
    const nowMs = this.clockMs[step];
    if (this.#clockLagMs !== undefined) this.watermarkMs = this.marksMs[0] = nowMs - this.#clockLagMs;
    else if (tickBetween(this.clockMs, step, this.#intervalMs) !== undefined) {
      this.marksMs.set(this.#seenMs);
      this.#combine();
    }
    if (!this.#idleMs || nowMs < this.#nextIdleMs) return;
    // Partitions fall silent one by one. The last to do so still sets the watermark.
    this.#leaveOut(Math.min(nowMs, this.#allIdleMs - 1));
    this.#combine();
    this.#leaveOut(nowMs);
    if (!this.#withIdleness || nowMs < this.#allIdleMs) return;
    this.watermarkMs = Math.max(this.watermarkMs, ...this.marksMs);
    this.asleep = true;
  }

  take(step: number) {
    const { what, partition, markerMs } = this.#events;
    const code = what ? what[step] : Step.event;
    if (code === Step.end && flushesAtEnd(this.#settings) && !this.asleep)
      this.marksMs.fill((this.watermarkMs = Infinity));
    if (code === Step.wait || code === Step.end || this.#clockLagMs !== undefined) return;
    if (this.#batched) return this.#takeInBatch(step, code);
    if (code === Step.setAside) return;
    const lane = partition && this.marksMs.length > 1 ? partition[step] : 0;
    if (this.#punctuated) {
      if (markerMs && markerMs[step] > this.#seenMs[lane]) this.#seenMs[lane] = markerMs[step];
    } else if (code === Step.event) {
      const markMs = this.timeMs[step] - this.#delaysMs[lane];
      if (markMs > this.#seenMs[lane]) this.#seenMs[lane] = markMs;
      else if (!this.#idleMs) return;
    } else return;
    const wakes = this.idle[lane];
    if (this.#idleMs) {
      this.#idleAtMs[lane] = this.#allIdleMs = idleAt(this.#settings, this.clockMs![step]);
      this.#nextIdleMs = Math.min(this.#nextIdleMs, this.#allIdleMs);
      this.idle[lane] = 0;
    }
    if (this.#intervalMs) return;
    const heldBack = this.marksMs[lane] <= this.watermarkMs;
    this.marksMs[lane] = this.#seenMs[lane];
    if (this.task) this.watermarkMs = this.marksMs[lane];
    else if (wakes || (heldBack && this.marksMs[lane] > this.watermarkMs)) this.#combine();
  }

  #takeInBatch(step: number, code: number) {
    if (code === Step.marker) return;
    if (code === Step.event)
      this.#seenMs[0] = Math.max(this.#seenMs[0], this.timeMs[step] - this.#delaysMs[0]);
    if (!endsBatch(this.#events, step)) return;
    this.watermarkMs = this.marksMs[0] = this.#busy ? this.#pendingMs : this.#seenMs[0];
    this.#pendingMs = this.#seenMs[0];
  }

  #leaveOut(nowMs: number) {
    this.#nextIdleMs = Infinity;
    for (let lane = 0; lane < this.idle.length; lane++) {
      this.idle[lane] = +(this.#idleAtMs[lane] <= nowMs);
      if (!this.idle[lane]) this.#nextIdleMs = Math.min(this.#nextIdleMs, this.#idleAtMs[lane]);
    }
  }

  #combine() {
    let leastMs = Infinity;
    for (let lane = 0; lane < this.idle.length; lane++) {
      if (!this.idle[lane] && this.marksMs[lane] < leastMs) leastMs = this.marksMs[lane];
    }
    if (leastMs <= this.watermarkMs || leastMs === Infinity) return;
    this.watermarkMs = leastMs;
    this.asleep = false;
  }
}

/** The first multiple of the interval that the clock reached on its way to this step, if any. */
export function tickBetween(clockMs: Float64Array, step: number, intervalMs: number): number | undefined {
  if (!intervalMs || !step) return undefined;
  const tickMs = tickAfter(clockMs[step - 1], intervalMs);
  return tickMs <= clockMs[step] ? tickMs : undefined;
}

/** A step can look at every partition, so the more there are, the fewer steps pass between yields. */
const LOOKS_PER_YIELD = 262_144;

function* follow(tracker: Tracker, { what }: Events): Generator<number, Timeline, void> {
  const { timeMs, clockMs, task } = tracker;
  const movesBetween = !!(clockMs ?? task);
  const steps = timeMs.length;
  const marksMs = new Float64Array(steps + 1);
  // Unless time moves between steps, one step's watermark after is the next one's before.
  const watermarkBeforeMs = movesBetween ? new Float64Array(steps) : marksMs.subarray(0, steps);
  marksMs[0] = tracker.watermarkMs;
  function pass(first: number, last: number) {
    let { watermarkMs, ignoresUpToMs } = tracker;
    for (let step = first; step < last; step++) {
      if (timeMs[step] > ignoresUpToMs || (what && what[step])) {
        if (movesBetween) {
          tracker.arrive(step);
          watermarkBeforeMs[step] = tracker.watermarkMs;
        }
        tracker.take(step);
        ({ watermarkMs, ignoresUpToMs } = tracker);
      }
      marksMs[step + 1] = watermarkMs;
    }
  }
  const stride = Math.ceil(LOOKS_PER_YIELD / tracker.marksMs.length);
  for (let step = 0; step < steps; step += stride) {
    if (step) yield 0;
    pass(step, Math.min(step + stride, steps));
  }
  return { timeMs, watermarkBeforeMs, watermarkAfterMs: marksMs.subarray(1), ...(task && { task }) };
}

const cachedTimeline = latestRun<Timeline>();

/** `delaysMs` gives each partition its own `maxDelay`, as the sides of a join have. */
export function runTimeline(scenario: Scenario, delaysMs?: readonly number[]) {
  const { engine, clock, replay, watermark, maxDelay, partitions, idleTimeout, clockGuard } =
    scenario.settings;
  const rules = [hasTasks, isBusy, flushesAtEnd].map((rule) => rule(scenario.settings));
  const settings = [
    engine,
    clock,
    replay,
    watermark,
    maxDelay,
    partitions,
    idleTimeout,
    clockGuard,
    delaysMs,
  ];
  return cachedTimeline(scenario.events, [settings, rules], () =>
    follow(new Tracker(scenario, delaysMs), scenario.events),
  );
}

export const timelineOf = (scenario: Scenario) => finish(runTimeline(scenario));
