import type { Span } from '../model/events';

/** Names an event's own windows, earliest end first, before any merging. The list is shared: do not change it. */
export type WindowAssigner = (timeMs: number, step: number) => readonly Span[];
