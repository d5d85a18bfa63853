import { runTimeline, runWindows, type Trace } from '../../streaming';
import { RULES, type RuleName, type Trial } from './rules';

const RULE_NAMES = Object.keys(RULES) as RuleName[];
/** Taking these out changes so much that engines can agree by luck, so they are blamed last. */
const BLUNT: RuleName[] = ['clock', 'anchoring'];

function trialOf({ settings, events }: Trace, step: number): Trial {
  // The batches stay whole, so that the last step does not seem to end one.
  const { timeMs, key, what, partition, arrivalMs, markerMs } = events;
  const cut = <Column extends Float64Array | Int32Array | Uint8Array | undefined>(column: Column) =>
    column?.subarray(0, step + 1) as Column;
  const columns = {
    timeMs: cut(timeMs),
    key: cut(key),
    what: cut(what),
    partition: cut(partition),
    arrivalMs: cut(arrivalMs),
    markerMs: cut(markerMs),
  };
  return { settings, events: { ...events, ...columns } };
}

function* run(trial: Trial): Generator<number, Trace, void> {
  const { widerGap = false, laterWatermark = false } = trial;
  const { window: shape, allowedLateness } = trial.settings;
  if (shape.type !== 'session' || !(widerGap || laterWatermark)) return yield* runWindows(trial);
  // The run counts in half milliseconds. A wider gap moves each deadline too, so the watermark goes with it.
  const { timeMs, watermarkBeforeMs, watermarkAfterMs, task } = yield* runTimeline(trial);
  const moved = (column: Float64Array) => column.map((ms) => 2 * ms + +widerGap + +laterWatermark);
  const settings = {
    ...trial.settings,
    window: { ...shape, gap: 2 * shape.gap + +widerGap },
    allowedLateness: 2 * allowedLateness,
  };
  return yield* runWindows(
    { ...trial, settings },
    {
      timeMs: timeMs.map((ms) => 2 * ms),
      watermarkBeforeMs: moved(watermarkBeforeMs),
      watermarkAfterMs: moved(watermarkAfterMs),
      task,
    },
  );
}

/** One engine at one step: what it does about each rule, and how the step turns out with some out of play. */
export function witnessOf(
  trace: Trace,
  step: number,
  aspect: { name: string; value(trace: Trace, step: number): unknown },
) {
  const trial: Trial = { ...trialOf(trace, step), judged: aspect.name === 'keeping' };
  const known = new Map<string, unknown>();
  return {
    stances: new Map(RULE_NAMES.map((name) => [name, RULES[name].stance(trial)])),
    *outcomeWithout(names: readonly RuleName[]) {
      const levelled = names.reduce((rest, name) => RULES[name].without(rest), trial);
      if (!known.has(names.join())) known.set(names.join(), aspect.value(yield* run(levelled), step));
      return known.get(names.join());
    },
  };
}

type Witness = ReturnType<typeof witnessOf>;

/** The fewest rules without which two engines would agree, found by running both again. */
export function* rulesBetween(one: Witness, other: Witness): Generator<number, RuleName[], void> {
  const disputed = RULE_NAMES.filter((name) => one.stances.get(name) !== other.stances.get(name));
  const weight = (names: RuleName[]) =>
    names.reduce((sum, name) => sum + (BLUNT.includes(name) ? disputed.length : 1), 0);
  const choices = disputed.reduce<RuleName[][]>(
    (found, name) => [...found, ...found.map((names) => [...names, name])],
    [[]],
  );
  for (const names of choices.slice(1).sort((a, b) => weight(a) - weight(b)))
    if ((yield* one.outcomeWithout(names)) === (yield* other.outcomeWithout(names))) return names;
  return [];
}
