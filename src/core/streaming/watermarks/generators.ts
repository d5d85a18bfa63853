import type { Settings } from '../model/settings';

/** Makes one partition's watermarks. Each method returns the watermark that it emits. */
export interface WatermarkGenerator {
  onEvent(timeMs: number): number;
  onMarker?(markerMs: number): number;
  onPeriodicEmit?(): number;
}

const NO_WATERMARK = -Infinity;

// Flink takes 1 ms more off both the watermark and a window's end. The two cancel, so we omit both.
const boundedOutOfOrderness = (maxDelayMs: number): WatermarkGenerator => ({
  onEvent: (timeMs) => timeMs - maxDelayMs,
});

function periodic(maxDelayMs: number): WatermarkGenerator {
  let newestMs = -Infinity;
  return {
    onEvent(timeMs) {
      newestMs = Math.max(newestMs, timeMs);
      return NO_WATERMARK;
    },
    onPeriodicEmit: () => newestMs - maxDelayMs,
  };
}

const punctuated = (): WatermarkGenerator => ({
  onEvent: () => NO_WATERMARK,
  onMarker: (markerMs) => markerMs,
});

/** The fourth strategy, `wall-clock`, reads no partition: see `wall-clock.ts`. */
export function generatorOf({ watermark: { type } }: Settings, maxDelayMs: number): WatermarkGenerator {
  if (type === 'punctuated') return punctuated();
  return type === 'periodic' ? periodic(maxDelayMs) : boundedOutOfOrderness(maxDelayMs);
}
