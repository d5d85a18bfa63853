import { instant } from '../time';
import { counted, listed } from '../words';

/** An input whose watermark is short of a window's end. `lane` is a side, or a partition. */
export interface Holder {
  lane: number;
  watermarkMs: number;
  /** An event of any key at this time, or later, takes it there. */
  needsMs: number;
}

const MOST_LANES = 2;

/** The inputs that keep a window from firing, the slowest first. */
export const holdersOf = (marksMs: readonly number[], delaysMs: readonly number[], endMs: number): Holder[] =>
  marksMs
    .map((watermarkMs, lane) => ({ lane, watermarkMs, needsMs: endMs + delaysMs[lane] }))
    .filter(({ watermarkMs }) => watermarkMs < endMs)
    .sort((a, b) => a.watermarkMs - b.watermarkMs || a.lane - b.lane);

/** `The right side holds the watermark at 9 s`. `nameOf` gives `the right side` or `partition 2`. */
export function holdingText([{ lane, watermarkMs }]: readonly Holder[], nameOf: (lane: number) => string) {
  return watermarkMs === -Infinity
    ? `${nameOf(lane)} has sent nothing, so the watermark has not started`
    : `${nameOf(lane)} holds the watermark at ${instant(watermarkMs)}`;
}

/** `an event at 30 s or later on the right side`. */
export function releaseText(holders: readonly Holder[], nameOf: (lane: number) => string): string {
  const needs = holders
    .slice(0, MOST_LANES)
    .map(
      ({ lane, needsMs }, place) =>
        `${place ? 'one' : 'an event'} at ${instant(needsMs)} or later on ${nameOf(lane)}`,
    );
  const more = holders.length - MOST_LANES;
  return listed(more > 0 ? [...needs, `the same on ${counted(more, 'other')}`] : needs);
}
