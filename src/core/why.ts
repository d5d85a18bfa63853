/** A status, shown everywhere by the same shape and colour. */
export type Tone = 'on-time' | 'late' | 'dropped' | 'shed' | 'watermark' | 'plain';

/** A decision put into words, for the "why?" card, tables and screen readers alike. */
export interface Why<Cause = unknown> {
  tone: Tone;
  title: string;
  sentence: string;
  /** What the sentence blames or credits, in the kind's own terms. Without it the outcome would differ. */
  cause?: Cause;
  /** The deciding sum: labelled numbers with operators between them. */
  equation?: readonly ({ value: string; label: string } | string)[];
}
