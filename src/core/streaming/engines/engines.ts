import type { EngineName, Settings } from '../model/settings';

/** Where one engine's rules part from another's. The parts that apply them are shared. */
export interface Engine {
  title: string;
  /** Its own words for the watermark and for allowed lateness. */
  watermark: string;
  lateness: string;
  /** When rows come out if `emit` is left out; otherwise as the watermark reaches a window's end. */
  emit?: 'final' | 'updates';
  /** The watermark starts at 0 and moves only between batches. */
  batched?: boolean;
  /** Time follows the newest event and nothing else, not even the end of input. */
  followsEvents?: boolean;
  /** Unless it repartitions, each partition is a task with its own time and its own windows. */
  tasks?: boolean;
  /** Flink's `withIdleness`: see `idleAt`. Once all are idle the furthest sets the watermark, and no end is heard. */
  withIdleness?: boolean;
  /** The end of input is only a last watermark, which processing time and a global window's trigger ignore. */
  endsEventTimeOnly?: boolean;
  /** Sessions exactly one gap apart stay apart. */
  keepsTouchingApart?: boolean;
  /** An event is judged by its own window, before any session can take it in. */
  judgesBeforeMerging?: boolean;
  /** Before 1970, the start of a window is rounded up. */
  roundsUp?: boolean;
  /** Kafka Streams' stores: nothing before 0, inclusive ends, tombstones, and its own anchored windows. */
  stores?: boolean;
}

const words = { watermark: 'watermark', lateness: 'lateness' };

export const ENGINES: Record<EngineName, Engine> = {
  textbook: { ...words, title: 'Textbook' },
  flink: { ...words, title: 'Flink', withIdleness: true, endsEventTimeOnly: true },
  'kafka-streams': {
    title: 'Kafka Streams',
    watermark: 'stream time',
    lateness: 'grace',
    emit: 'updates',
    followsEvents: true,
    tasks: true,
    stores: true,
  },
  spark: {
    ...words,
    title: 'Spark',
    emit: 'final',
    batched: true,
    followsEvents: true,
    judgesBeforeMerging: true,
  },
  beam: { ...words, title: 'Beam', keepsTouchingApart: true, judgesBeforeMerging: true, roundsUp: true },
};

/** Whether the partitions share nothing, so that a key in two of them has two sets of windows. */
export const hasTasks = ({ engine, partitions, repartition }: Settings) =>
  !!ENGINES[engine].tasks && partitions > 1 && !repartition;

/** Whether the end of input closes the windows that are still open. */
export function flushesAtEnd({ engine, clock, window: shape }: Settings): boolean {
  const { followsEvents, endsEventTimeOnly } = ENGINES[engine];
  return !followsEvents && !(endsEventTimeOnly && (clock === 'processing' || shape.type === 'global'));
}

export const emitOf = ({ emit, engine }: Settings) => emit ?? ENGINES[engine].emit;

/** The trace's windows are all half open. This much comes off an end where the engine reports it inclusive. */
export function endTrimOf({ window: shape, engine }: Settings): number | undefined {
  if (shape.type === 'anchored') return 1;
  return shape.type === 'session' && ENGINES[engine].stores ? shape.gap : undefined;
}

export const runsInBatches = ({ engine }: Settings) => !!ENGINES[engine].batched;
export const movesOnlyWithEvents = ({ engine }: Settings) => !!ENGINES[engine].followsEvents;
