import { resize } from '../../columns';
import { ENGINES } from '../engines/engines';
import { admitted } from '../input/clock-guard';
import { taskKeys } from '../inspect/tasks';
import { Step } from '../model/events';
import { cadenceOf, windowsPerEvent, type Scenario } from '../model/settings';
import { Verdict, type Timeline, type Trace } from '../model/trace';
import { clockLagOf, clockOf, endsBatch, runTimeline, tickBetween } from '../watermarks/watermarks';
import { Ledger } from './ledger';
import type { Parts, Placer } from './placer';
import { Trigger } from './trigger';

const MEMBERSHIPS_PER_YIELD = 16_384;

export function* runSteps(
  scenario: Scenario,
  placerOf: (parts: Parts) => Placer,
  given?: Timeline,
): Generator<number, Trace, void> {
  const { settings } = scenario;
  const events = admitted(scenario);
  const timeline = given ?? (yield* runTimeline(scenario));
  const { timeMs, watermarkBeforeMs, watermarkAfterMs, task } = timeline;
  const { what } = events;
  const { key, counts } = task
    ? taskKeys(scenario.events)
    : { key: events.key, counts: [events.keys.length] };
  const { batched, stores } = ENGINES[settings.engine];
  const steps = timeMs.length;
  const ledger = new Ledger(scenario);
  // Tasks share nothing but the books.
  const tasks = counts.map((keys) => {
    const trigger = new Trigger(settings, ledger);
    return { trigger, ...placerOf({ settings, events, keys, timeline, ledger, trigger }) };
  });
  const skim = task ? undefined : tasks[0].skim;
  const { verdict, from } = ledger;
  const intervalMs = cadenceOf(settings)?.intervalMs ?? 0;
  const clockMs = intervalMs ? clockOf(scenario) : undefined;
  const clockLagMs = clockLagOf(scenario);

  function tick(trigger: Trigger, step: number) {
    const tickMs = tickBetween(clockMs!, step, intervalMs);
    if (tickMs === undefined) return;
    if (clockLagMs !== undefined) trigger.advance(tickMs - clockLagMs);
    trigger.flush();
  }

  function runStride(first: number, last: number) {
    for (let step = first; step < last; step++) {
      if (skim && (step = skim(step, last)) === last) break;
      ledger.step = step;
      const { trigger, place } = tasks[task ? task[step] : 0];
      if (clockMs) tick(trigger, step);
      trigger.advance(watermarkBeforeMs[step]);
      if (!what || !what[step]) {
        verdict[step] = stores && timeMs[step] < 0 ? Verdict.dropped : place(key[step], timeMs[step], step);
      } else if (what[step] === Step.setAside) verdict[step] = Verdict.setAside;
      from[step + 1] = ledger.joins;
      if (batched && endsBatch(events, step)) trigger.flush();
      trigger.advance(watermarkAfterMs[step]);
    }
  }

  for (let step = 0, stride = 16; step < steps;) {
    const joins = ledger.joins;
    runStride(step, (step = Math.min(step + stride, steps)));
    const perStep = Math.max((ledger.joins - joins) / stride, windowsPerEvent(settings.window));
    stride = Math.min(Math.ceil(MEMBERSHIPS_PER_YIELD / perStep), 4 * stride);
    yield step / steps;
  }
  const { windows, rows, inherited } = ledger;
  if (task) for (let id = 0; id < windows.length; id++) windows.key[id] = events.key[windows.openedAt[id]];
  return {
    settings,
    events: scenario.events,
    timeMs,
    watermarkBeforeMs,
    watermarkAfterMs,
    ...(task && { task }),
    steps,
    verdict,
    windows: resize(windows, windows.length),
    rows: resize(rows, rows.length),
    joined: { from, window: ledger.joined.subarray(0, ledger.joins) },
    inherited,
  };
}
