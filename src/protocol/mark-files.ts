import type { RosterEntry } from './classes';

export const SHAPES = ['table', 'canvas', 'moodle'] as const;
export type Shape = (typeof SHAPES)[number];

/** A student with no id there is left out: Moodle would refuse the whole file, and Canvas would guess by name. */
export const isKnownTo = (shape: Shape, { schoolId, canvasId }: RosterEntry) =>
  shape === 'table' || Boolean(schoolId || (shape === 'canvas' && canvasId));
