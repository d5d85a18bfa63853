import type { SIDES } from '../join/scenario';
import type { JoinTrace } from '../join/trace';
import type { Span, Trace as WindowsTrace } from '../streaming';
import type { QueryScenario } from './scenario';

/** What the server reads from. All times but windows' bounds and watermarks are on the wall clock. */
export interface Store {
  windowed: WindowsTrace;
  joined: JoinTrace | undefined;
  /** When each step arrived. */
  clockMs: Float64Array;
  key: string;
  /** The key's windows by their end. A join has two for a key that its sides partition differently. */
  windowsByEnd: Map<number, number[]>;
  /** The earliest event time of the run. */
  firstMs: number;
  /** The greatest age at which a window is served. */
  floorMs: number;
}

export type Status = 'fresh' | 'stale' | 'partial' | 'failed';

export interface Response {
  status: Status;
  /** Why it failed. */
  reason?: 'not-ready' | 'too-old' | 'expired';
  /** The window that it speaks of: the wanted one, unless it is stale or too old. */
  window: Span;
  value: number | null;
  /** No late event can still change the value. */
  final: boolean;
  missing?: (typeof SIDES)[number];
  servedMs: number;
  remainingMs: number;
  watermarkMs: number;
}

export interface Attempt {
  sentMs: number;
  deadlineMs: number;
  receivedMs: number;
  /** The server waited for the watermark. */
  waited: boolean;
  response: Response;
  /** When the response reaches the caller, in time or not. */
  landedMs: number;
  inTime: boolean;
}

export interface Exchange {
  /** The latest window to have ended, by the wall clock, when the request is first sent. */
  wanted: Span;
  /** When the watermark reaches its end; Infinity if it never does. */
  readyMs: number;
  attempts: Attempt[];
  outcome: Status | 'deadline-exceeded';
}

export interface QueryTrace extends Omit<QueryScenario, 'source'>, Exchange {
  store: Store;
}
