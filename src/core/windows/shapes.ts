import type { Shape } from './scenario';

/** The slide from one window to the next, for the shapes that have one. */
export const stepSizeOf = (shape: Shape) =>
  shape.type === 'sliding' ? shape.step : shape.type === 'tumbling' ? shape.size : undefined;

export const windowsPerEvent = (shape: Shape) =>
  shape.type === 'sliding' ? Math.ceil(shape.size / shape.step) : 1;
