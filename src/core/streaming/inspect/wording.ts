import { once } from '../../cache';
import { instant, isCalendarTime } from '../../time';
import { counted, listed } from '../../words';
import { endTrimOf, engineOf, waitSettingOf } from '../engines/engines';
import { Step, nameOf, type Span } from '../model/events';
import type { Scenario, Settings } from '../model/settings';
import { Verdict, type Trace } from '../model/trace';

const VERDICT_WORDS = ['', 'on time', 'late, counted', 'dropped', 'in no window', 'set aside'];

export const verdictWords = ({ settings }: Pick<Scenario, 'settings'>, verdict: number) =>
  verdict === Verdict.dropped && settings.latePolicy === 'side-output'
    ? 'side output'
    : VERDICT_WORDS[verdict];

/** A time with no unit, for sums and bounds that name it once. */
export const bare = (ms: number) => instant(ms).replace(/\ss$/, '');

/** `is at 62 s`, said of a watermark. */
export const standsText = (ms: number) => (ms === -Infinity ? 'has not started' : `is at ${instant(ms)}`);

const MOST_PARTITIONS = 4;

/** `partition 1`, `partitions 0 and 2`, `partitions 0, 1, 2 and 9 others`. */
export function partitionsText(partitions: readonly number[]): string {
  const names = partitions.map(String);
  if (names.length > MOST_PARTITIONS)
    names.splice(MOST_PARTITIONS - 1, Infinity, counted(names.length - MOST_PARTITIONS + 1, 'other'));
  return `partition${names.length > 1 ? 's' : ''} ${listed(names)}`;
}

// Swedish writes dates as ISO does.
const isoDates = once(
  ({ zone = 'UTC' }: { zone?: string }) => new Intl.DateTimeFormat('sv', { timeZone: zone }),
);

/** `[60, 120)`, or `[60, 75]` where the engine's ends are inclusive. Dates are UTC; a calendar window's are local. */
export function boundsText(settings: Settings, { startMs, endMs }: Span): string {
  const { window: shape } = settings;
  if (shape.type === 'global') return 'all time';
  if (shape.type === 'calendar') {
    const day = isoDates(shape).format(startMs);
    return shape.unit === 'day' ? day : shape.unit === 'week' ? `week of ${day}` : day.slice(0, -3);
  }
  const trimMs = endTrimOf(settings);
  const [start, end] = [bare(startMs), bare(endMs - (trimMs ?? 0))];
  const sameDay = isCalendarTime(startMs) && start.slice(0, 11) === end.slice(0, 11);
  return `[${start}, ${sameDay ? end.slice(11) : end}${trimMs === undefined ? ')' : ']'}`;
}

const STEP_NAMES = { [Step.wait]: 'a wait', [Step.marker]: 'a marker', [Step.end]: 'the end of input' };

/** `bread`, `a wait`, `the end of input`. */
export const causeOf = ({ events }: Pick<Trace, 'events'>, step: number): string =>
  STEP_NAMES[events.what?.[step] as 1 | 2 | 3] ?? nameOf(events, step);

/** The engine's word for the setting that keeps late events. */
export const waitWordOf = (settings: Settings, delayWord = 'maxDelay') =>
  waitSettingOf(settings) === 'maxDelay' ? delayWord : engineOf(settings).lateness;
