import { ExactAnchoredOperator } from '../operator/anchored';
import { SLOWEST_PARTITION } from '../watermarks/slowest-partition';
import { WALL_CLOCK } from '../watermarks/wall-clock';
import type { Engine } from './engine';

/** An event is judged by the session that it would make, so a held session can save a very old one. */
const AFTER_MERGING: Engine['merging'] = { judges: 'after', judgedEnd: (_, mergedEndMs) => mergedEndMs };

/** An event is judged by its own window, before any session can take it in. */
export const BEFORE_MERGING: Engine['merging'] = { judges: 'before', judgedEnd: (ownEndMs) => ownEndMs };

export const TEXTBOOK: Engine = {
  title: 'Textbook',
  watermark: 'watermark',
  lateness: 'lateness',
  waits: ['maxDelay', 'allowedLateness'],
  time: { event: SLOWEST_PARTITION, processing: WALL_CLOCK },
  idleness: {
    does: 'leaves out each silent partition just as the timeout is reached',
    idleAt: ({ idleTimeout = Infinity }, sinceMs) => sinceMs + idleTimeout,
    onAllIdle: () => -Infinity,
    hearsEnd: true,
  },
  flushesAtEnd: () => true,
  epoch: {
    does: 'treats times before 0 like any others',
    earliestMs: -Infinity,
    windowNumber: (sinceMs, stepMs) => Math.floor(sinceMs / stepMs),
  },
  touching: { does: 'joins events exactly one gap apart', merges: (overlapMs) => overlapMs >= 0 },
  merging: AFTER_MERGING,
  sessionStore: { does: 'starts no session at its very deadline', slackMs: 0, endsAtLastEvent: false },
  anchoring: {
    does: 'builds a new window from the events',
    operator: (task, sizeMs) => new ExactAnchoredOperator(task, sizeMs),
    finalLeadMs: 0,
    sharesRetention: false,
  },
  lacks: [],
};
