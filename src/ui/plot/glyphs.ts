import type { Tone } from '../../core/why';

/** Filled outlines, about 20 units across and centred on the origin, for SVG and Path2D alike. */
export const glyphs: Record<Tone, string> = {
  'on-time': 'M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z',
  late: 'M0-10 10 0 0 10-10 0z',
  dropped: 'M-5-8 0-3 5-8 8-5 3 0 8 5 5 8 0 3-5 8-8 5-3 0-8-5z',
  shed: 'M0-9 9.5 7.5h-19z',
  watermark: 'M-9-9h3.5v5.5h7.3v7h7.2v5.5h-3.5v-2h-7.2v-7H-9z',
  plain: 'M-6-6H6V6H-6z',
};
