import type { Scale } from './scale';

/** To a sixteenth of a pixel. A long fraction is slow to print, and slow for the browser to parse again. */
export const snap = (pixels: number) => Math.round(pixels * 16) / 16;

/** For a scale that places hundreds of marks. */
export const snapped = (scale: Scale): Scale => Object.assign((value: number) => snap(scale(value)), scale);
