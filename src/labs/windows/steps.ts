import { isCalendarTime, writeDuration } from '../../core/time';
import type { StepJson } from '../../core/streaming';

export const writeTime = (ms: number) =>
  ms > 0 && isCalendarTime(ms) ? new Date(ms).toISOString() : writeDuration(ms);

export const lastPlace = (list: readonly StepJson[]) => list.length - Number('end' in (list.at(-1) ?? {}));

/** Adds steps after the others, but before the end of input. */
export const appended = (list: readonly StepJson[] = [], steps: readonly StepJson[]) => {
  const place = lastPlace(list);
  return [...list.slice(0, place), ...steps, ...list.slice(place)];
};
