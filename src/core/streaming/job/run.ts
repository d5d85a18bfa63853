import { resize } from '../../columns';
import { clockLagOf, engineOf, runsInBatches } from '../engines/engines';
import { clockOf, tickBetween } from '../input/clock';
import { admitted } from '../input/clock-guard';
import { taskKeys } from '../input/tasks';
import { Step, endsBatch, type Events } from '../model/events';
import { cadenceOf, windowsPerEvent, type Scenario } from '../model/settings';
import { Verdict, type Timeline, type Trace } from '../model/trace';
import { Operator } from '../operator/operator';
import { Output } from '../operator/output';
import { WindowState } from '../operator/state';
import { assignerOf, operatorOf, triggerOf } from './parts';
import { runTimeline } from './timeline';

const MEMBERSHIPS_PER_YIELD = 16_384;

/** Feeds the steps to the operators, one for each task. */
class Job {
  readonly state: WindowState;
  readonly output: Output;
  readonly verdict: Uint8Array;
  /** Where each step's memberships start. */
  readonly from: Int32Array;
  readonly #timeline: Timeline;
  readonly #events: Events;
  readonly #key: Int32Array;
  readonly #operators: Operator[];
  readonly #earliestMs: number;
  readonly #inBatches: boolean;
  readonly #timer: { clockMs: Float64Array; intervalMs: number; lagMs?: number } | undefined;

  constructor(scenario: Scenario, timeline: Timeline) {
    const { settings, events } = scenario;
    const { timeMs, task } = timeline;
    const state = (this.state = new WindowState(scenario));
    const output = (this.output = new Output(scenario, state));

    const { key, counts } = task ? taskKeys(events) : { key: events.key, counts: [events.keys.length] };
    const assigner = assignerOf(scenario);
    const intervalMs = cadenceOf(settings)?.intervalMs;
    this.verdict = new Uint8Array(timeMs.length);
    this.from = new Int32Array(timeMs.length + 1);
    this.#timeline = timeline;
    this.#events = admitted(scenario);
    this.#key = key;
    this.#operators = counts.map((keys) =>
      operatorOf({ settings, keys, timeMs, trigger: triggerOf(settings), state, output }, assigner),
    );
    this.#earliestMs = engineOf(settings).epoch.earliestMs;
    this.#inBatches = runsInBatches(settings);
    if (intervalMs) this.#timer = { clockMs: clockOf(scenario), intervalMs, lagMs: clockLagOf(scenario) };
  }

  run(first: number, last: number) {
    const { state, verdict, from } = this;
    const { timeMs, watermarkBeforeMs, watermarkAfterMs, task } = this.#timeline;
    const { what } = this.#events;
    for (let step = first; step < last; step++) {
      state.step = step;
      const operator = this.#operators[task ? task[step] : 0];
      if (this.#timer) this.#tick(operator, step);
      operator.processWatermark(watermarkBeforeMs[step]);
      if (!what || what[step] === Step.event) {
        verdict[step] =
          timeMs[step] < this.#earliestMs
            ? Verdict.dropped
            : operator.processElement(this.#key[step], timeMs[step], step);
      } else if (what[step] === Step.setAside) verdict[step] = Verdict.setAside;
      from[step + 1] = state.memberships;
      if (this.#inBatches && endsBatch(this.#events, step)) operator.onProcessingTime();
      operator.processWatermark(watermarkAfterMs[step]);
    }
  }

  /** Rings the trigger's timer, if it fell due on the way to this step. */
  #tick(operator: Operator, step: number) {
    const { clockMs, intervalMs, lagMs } = this.#timer!;
    const tickMs = tickBetween(clockMs, step, intervalMs);
    if (tickMs === undefined) return;
    if (lagMs !== undefined) operator.processWatermark(tickMs - lagMs);
    operator.onProcessingTime();
  }
}

/** Runs a windowed aggregation, under the scenario's own watermarks or those of a given timeline. */
export function* runWindows(scenario: Scenario, given?: Timeline): Generator<number, Trace, void> {
  const { settings, events } = scenario;
  const timeline = given ?? (yield* runTimeline(scenario));
  const { timeMs, watermarkBeforeMs, watermarkAfterMs, task } = timeline;
  const steps = timeMs.length;
  const job = new Job(scenario, timeline);
  const { state, output, verdict, from } = job;
  for (let step = 0, stride = 16; step < steps;) {
    const before = state.memberships;
    job.run(step, (step = Math.min(step + stride, steps)));
    const perStep = Math.max((state.memberships - before) / stride, windowsPerEvent(settings.window));
    stride = Math.min(Math.ceil(MEMBERSHIPS_PER_YIELD / perStep), 4 * stride);
    yield step / steps;
  }
  const { windows, inherited } = state;
  // Each task numbered its keys for itself.
  if (task) for (let id = 0; id < windows.length; id++) windows.key[id] = events.key[windows.openedAt[id]];
  return {
    settings,
    events,
    timeMs,
    watermarkBeforeMs,
    watermarkAfterMs,
    ...(task && { task }),
    steps,
    verdict,
    windows: resize(windows, windows.length),
    rows: resize(output.rows, output.rows.length),
    joined: { from, window: state.joined.subarray(0, state.memberships) },
    inherited,
  };
}
