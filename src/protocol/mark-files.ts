import type { RosterEntry } from './classes';

/** `moodle` is in percentages, for new grade items, and `moodle-points` for items that have their own maximum. */
export const SHAPES = ['table', 'canvas', 'moodle', 'moodle-points'] as const;
export type Shape = (typeof SHAPES)[number];

/** A student with no id there is left out: Moodle would refuse the whole file, and Canvas would guess by name. */
export const isKnownTo = (shape: Shape, { schoolId, canvasId }: RosterEntry) =>
  shape === 'table' || Boolean(schoolId || (shape === 'canvas' && canvasId));
