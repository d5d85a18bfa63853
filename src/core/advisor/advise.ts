import { LIMITS } from '../import/limits';
import type { Imported } from '../import/collector';
import { isCalendarTime, writeDuration } from '../time';
import { adviceCode } from '../windows/code';
import { contractOf } from '../windows/contract';
import { suggestionOf } from '../windows/measures';
import { withColumns } from '../windows/parse';
import { reviewOf } from '../windows/review';
import { type EventJson, type SettingsJson, type WindowsJson } from '../windows/scenario';
import { checkClocks } from './clocks';
import { countsOf } from './counts';
import { delaysIn } from './delays';
import { recommend, runOf, tryWait, tumbling, withoutKeys, type Wish } from './recommend';

/** The advisor answers these two itself: it names the clocks by line, and measures the wait that the rule of thumb guesses. */
const ANSWERED = ['trusted-clocks', 'short-max-delay'];

/** From events to settings. Yields the share done. */
export function* advise(data: Imported, wish: Wish) {
  const { sizeMs } = wish;
  const { reading, partitions } = data;
  const plain = { ...tumbling(sizeMs), ...(partitions.length > 1 && { partitions: partitions.length }) };
  const windows = countsOf(withColumns(plain, data.events));
  const { sound, findings } = checkClocks(data, sizeMs);
  yield 0.1;
  const scenario = withColumns(plain, sound.events);
  const delays = delaysIn(sound, scenario);
  yield 0.5;
  const events = withoutKeys(sound.events);
  const { recommendation, waits, curve } = recommend(events, wish);
  const setAside = data.lines.length - sound.lines.length;
  const keptWithThem = setAside
    ? tryWait(withoutKeys(data.events), sizeMs, recommendation.waitMs).kept
    : undefined;
  yield 0.7;

  // The first row comes once the usual delay is out; the rest of the wait corrects it.
  const maxDelayMs = Math.min(suggestionOf(scenario).maxDelayMs, recommendation.waitMs);
  let settings: SettingsJson = {
    ...plain,
    maxDelay: writeDuration(maxDelayMs),
    allowedLateness: writeDuration(recommendation.waitMs - maxDelayMs),
    latePolicy: 'side-output',
  };
  let trace = runOf(settings, events);
  const reviewed = reviewOf(trace).filter(({ fault }) => !ANSWERED.includes(fault));
  const idle = reviewed.find(({ fault }) => fault === 'idle-partition');
  if (idle) {
    // The run numbers partitions from 0, which a dump of some of a topic's does not.
    idle.evidence = idle.evidence.replace(/\d+/, (number) => partitions[+number]);
    idle.fix += ' The advised settings have such a timeout.';
    settings = { ...settings, idleTimeout: writeDuration(sizeMs) };
    trace = runOf(settings, events);
  }
  return {
    events: data.lines.length,
    timeField: reading.roles.time!,
    keys: reading.roles.key === undefined ? 0 : data.events.keys.length,
    partitions: partitions.length,
    sizeMs,
    reading,
    recommendation: { ...recommendation, setAside, keptWithThem },
    waits,
    curve,
    delays,
    findings: [...findings, ...reviewed],
    settings,
    code: adviceCode(settings, data),
    contract: contractOf(trace, settings),
    windows,
  };
}

export type Advice = ReturnType<typeof advise> extends Generator<number, infer Result> ? Result : never;

/** The first events under the advised settings, as a scenario for the windows lab. */
export function scenarioOf({ events }: Imported, settings: SettingsJson, title: string): WindowsJson {
  const { timeMs, key, keys, partition, arrivalMs, value, labels } = events;
  const written = (ms: number) => (isCalendarTime(ms) ? new Date(ms).toISOString() : writeDuration(ms));
  const steps = Array.from(timeMs.subarray(0, LIMITS.labEvents), (ms, step): EventJson => ({
    ...(labels?.[step] && { label: labels[step] }),
    ...(keys[key[step]] && { key: keys[key[step]] }),
    time: written(ms),
    ...(partition && { partition: partition[step] }),
    ...(arrivalMs && !Number.isNaN(arrivalMs[step]) && { arrival: written(arrivalMs[step]) }),
    ...(value && !Number.isNaN(value[step]) && { value: value[step] }),
  }));
  return { ...settings, title: title.slice(0, 200), events: steps };
}
