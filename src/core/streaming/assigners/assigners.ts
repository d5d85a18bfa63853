import { ENGINES, type Engine } from '../engines/engines';
import type { Span } from '../model/events';
import { stepSizeOf, type Scenario, type Shape } from '../model/settings';
import { DAY_MS, periodAt } from './calendar';

/** Names an event's own windows, earliest end first, before any merging. */
export interface Assigner {
  /** Writes them into `startMs` and `endMs`, and returns how many there are. */
  assign(timeMs: number, step: number): number;
  startMs: number[] | Float64Array;
  endMs: number[] | Float64Array;
  /** Times in this half-open range are known to get the same answer as the last. */
  sameFromMs: number;
  sameUntilMs: number;
}

function grid(shape: Extract<Shape, { offset: number }>, { stores, roundsUp }: Engine): Assigner {
  const { size: sizeMs, offset: offsetMs } = shape;
  const stepMs = stepSizeOf(shape)!;
  const tumbles = shape.type === 'tumbling';
  const earliestMs = stores ? 0 : -Infinity;
  const startMs = new Float64Array(Math.ceil(sizeMs / stepMs) + 1);
  const endMs = startMs.slice();
  let count = 0;
  return {
    startMs,
    endMs,
    sameFromMs: NaN,
    sameUntilMs: -Infinity,
    assign(timeMs) {
      if (timeMs >= this.sameFromMs && timeMs < this.sameUntilMs) return count;
      let lastMs = Math.floor((timeMs - offsetMs) / stepMs) * stepMs + offsetMs;
      const odd = roundsUp && timeMs < offsetMs - stepMs;
      if (odd && lastMs !== timeMs) lastMs += stepMs;
      const earlier = tumbles ? 0 : Math.ceil((lastMs + sizeMs - timeMs) / stepMs) - 1;
      const firstEndMs = lastMs - earlier * stepMs + sizeMs;
      this.sameFromMs = Math.max(lastMs, firstEndMs - stepMs);
      this.sameUntilMs = odd ? -Infinity : Math.min(lastMs + stepMs, firstEndMs);
      count = 0;
      for (let atMs = lastMs - earlier * stepMs; atMs <= lastMs; atMs += stepMs) {
        if (atMs < earliestMs) continue;
        startMs[count] = atMs;
        endMs[count++] = atMs + sizeMs;
      }
      return count;
    },
  };
}

function fromSpans(spansOf: (timeMs: number, step: number) => readonly Span[]): Assigner {
  const [startMs, endMs]: number[][] = [[], []];
  return {
    startMs,
    endMs,
    sameFromMs: NaN,
    sameUntilMs: -Infinity,
    assign(timeMs, step) {
      const spans = spansOf(timeMs, step);
      for (let index = 0; index < spans.length; index++) {
        startMs[index] = spans[index].startMs;
        endMs[index] = spans[index].endMs;
      }
      return spans.length;
    },
  };
}

function calendar({ unit, zone = 'UTC' }: Extract<Shape, { type: 'calendar' }>): Assigner {
  // Asking a time zone is slow, so each answer is kept under the UTC day that asked.
  const known = new Map<number, Span[]>();
  return fromSpans((timeMs) => {
    const utcDay = Math.floor(timeMs / DAY_MS);
    const spans = known.get(utcDay) ?? known.set(utcDay, []).get(utcDay)!;
    const found = spans.find(({ startMs, endMs }) => startMs <= timeMs && timeMs < endMs);
    return [found ?? spans[spans.push(periodAt(timeMs, unit, zone)) - 1]];
  });
}

export function assignerOf({ settings: { window: shape, engine }, events }: Scenario): Assigner {
  switch (shape.type) {
    case 'tumbling':
    case 'sliding':
      return grid(shape, ENGINES[engine]);
    case 'calendar':
      return calendar(shape);
    case 'global':
      return fromSpans(() => [{ startMs: -Infinity, endMs: Infinity }]);
    case 'given':
      return fromSpans((_, step) => events.given?.[step] ?? []);
    case 'session':
      return fromSpans((timeMs) => [{ startMs: timeMs, endMs: timeMs + shape.gap }]);
    case 'anchored':
      // The latest window that could hold the event starts at it.
      return fromSpans((timeMs) => [{ startMs: timeMs, endMs: timeMs + shape.size + 1 }]);
  }
}

/** An event's own windows, whether or not they took it. */
export function ownWindows(scenario: Scenario, timeMs: number, step: number): Span[] {
  const assigner = assignerOf(scenario);
  return Array.from({ length: assigner.assign(timeMs, step) }, (_, index) => ({
    startMs: assigner.startMs[index],
    endMs: assigner.endMs[index],
  }));
}
