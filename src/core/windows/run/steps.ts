import { ENGINES } from '../engines';
import { windowsPerEvent } from '../shapes';
import type { Scenario } from '../scenario';
import { Verdict, type Timeline, type Trace } from '../trace';
import { clockLagOf, clockOf, endsBatch, tickBetween, runTimeline } from '../watermarks';
import { resize } from './columns';
import { Ledger } from './ledger';
import type { Parts, Placer } from './placer';
import { Trigger, cadenceOf } from './trigger';

const MEMBERSHIPS_PER_YIELD = 16_384;

export function* runSteps(
  scenario: Scenario,
  placerOf: (parts: Parts) => Placer,
  given?: Timeline,
): Generator<number, Trace, void> {
  const { settings, events } = scenario;
  const timeline = given ?? (yield* runTimeline(scenario));
  const { timeMs, watermarkBeforeMs, watermarkAfterMs } = timeline;
  const { key, what } = events;
  const { batched, stores } = ENGINES[settings.engine];
  const steps = timeMs.length;
  const ledger = new Ledger(scenario);
  const trigger = new Trigger(settings, ledger);
  const { place, skim } = placerOf({ settings, events, timeline, ledger, trigger });
  const { verdict, from } = ledger;
  const intervalMs = cadenceOf(settings)?.intervalMs ?? 0;
  const clockMs = intervalMs ? clockOf(scenario) : undefined;
  const clockLagMs = clockLagOf(scenario);

  function tick(step: number) {
    const tickMs = tickBetween(clockMs!, step, intervalMs);
    if (tickMs === undefined) return;
    if (clockLagMs !== undefined) trigger.advance(tickMs - clockLagMs);
    trigger.flush();
  }

  function runStride(first: number, last: number) {
    for (let step = first; step < last; step++) {
      if (skim && (step = skim(step, last)) === last) break;
      ledger.step = step;
      if (clockMs) tick(step);
      trigger.advance(watermarkBeforeMs[step]);
      if (!what || !what[step]) {
        verdict[step] = stores && timeMs[step] < 0 ? Verdict.dropped : place(key[step], timeMs[step], step);
      }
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
  return {
    settings,
    events,
    timeMs,
    watermarkBeforeMs,
    watermarkAfterMs,
    steps,
    verdict,
    windows: resize(windows, windows.length),
    rows: resize(rows, rows.length),
    joined: { from, window: ledger.joined.subarray(0, ledger.joins) },
    inherited,
  };
}
