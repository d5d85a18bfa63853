import { tickAfter } from '../input/clock';
import type { Engine } from './engine';
import { TEXTBOOK } from './textbook';

export const FLINK: Engine = {
  ...TEXTBOOK,
  title: 'Flink',
  idleness: {
    does: 'needs more than the timeout to find a partition idle, and follows the furthest once all are',
    idleAt({ watermark, idleTimeout = Infinity }, sinceMs, hasSpoken) {
      if (watermark.type !== 'periodic') return sinceMs + idleTimeout + 1;
      // It looks only as its watermark timer ticks: one tick finds the last event, and the next starts the count.
      const countedFromMs = tickAfter(sinceMs, watermark.interval) + (hasSpoken ? watermark.interval : 0);
      return tickAfter(countedFromMs + idleTimeout, watermark.interval);
    },
    onAllIdle: (marksMs) => Math.max(...marksMs),
    // FLINK-40499
    hearsEnd: false,
  },
  // The end of input is only a last watermark, which processing time and a global window's trigger ignore.
  flushesAtEnd: ({ clock, window: shape }) => clock === 'event' && shape.type !== 'global',
  lacks: ['anchored', 'calendar', 'longOffset', 'retract', 'emit', 'early'],
};
