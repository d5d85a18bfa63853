/** What took the watermark to `targetMs` or past it, during `step`. */
export type Move = { step: number; targetMs: number } & (
  | { type: 'events'; steps: number[] }
  | { type: 'marker' | 'tick' | 'clock' | 'end' }
  | { type: 'idle'; partitions: number[] }
  /** An event in an idle partition whose own watermark was there already. */
  | { type: 'woke'; partition: number }
);

/** What would take the watermark to `targetMs`, and with 1 ms less would not. */
export interface Release {
  targetMs: number;
  /**
   * These must all come, at `timeMs` or later: on the processing clock that is their arrival, and at −∞ any time
   * will do. One with no partition may come in any.
   */
  send: { type: 'event' | 'marker'; timeMs: number; partition?: number }[];
  /** Then so many of Spark's batches must end, counting one that is under way. */
  batches?: number;
  /** Then this much processing time must pass, until a periodic watermark is read. */
  thenWaitMs?: number;
  /** Processing time that does it alone, with nothing sent. */
  waitMs?: number;
}

/** What an explanation of a windows run blames or credits. */
export type Cause =
  | Move
  /** The watermark was short of `untilMs` when the event came. `ended` made it late. */
  | { type: 'in-time'; untilMs: number; ended?: Move }
  | { type: 'closed'; move: Move; keptByMs: number }
  | { type: 'guard'; side: 'ahead' | 'behind' }
  /** The arrival of these events. */
  | { type: 'arrival'; steps: number[] }
  /** `otherKey`: an event of the window's own key would join the session instead. */
  | { type: 'waiting'; release: Release; otherKey?: boolean }
  /** The trigger needs so many more events of the key, and then so much processing time. */
  | { type: 'trigger'; events: number; waitMs?: number }
  /** The watermark waits for these partitions. With none, it waits for a newer event or its next reading. */
  | { type: 'held'; partitions: number[] }
  | {
      type:
        | 'before-zero'
        | 'between'
        | 'endless'
        | 'timer'
        | 'retract-policy'
        | 'events-only'
        | 'asleep'
        | 'unflushed'
        | 'nothing-owed';
    };
