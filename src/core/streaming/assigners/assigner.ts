import type { Span } from '../model/events';

/** A window as every key has it. Its bounds are hashed once, however many events look it up. */
export interface TimeWindow extends Span {
  hash: number;
}

/** Names an event's own windows, earliest end first, before any merging. The list is shared: do not change it. */
export type WindowAssigner = (timeMs: number, step: number) => readonly TimeWindow[];

/** 30 bits, of which the highest are the best mixed. */
export const hashOf = (startMs: number, endMs: number) =>
  Math.imul(endMs + startMs * Math.SQRT1_2, 0x9e3779b1) >>> 2;

export const timeWindow = (startMs: number, endMs: number): TimeWindow => ({
  startMs,
  endMs,
  hash: hashOf(startMs, endMs),
});
