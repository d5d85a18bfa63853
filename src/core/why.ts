/** A status, shown everywhere by the same shape and colour. */
export type Tone = 'on-time' | 'late' | 'dropped' | 'shed' | 'watermark' | 'plain';

/** A decision put into words, for the "why?" card, tables and screen readers alike. */
export interface Why {
  tone: Tone;
  title: string;
  sentence: string;
  /** The deciding sum: labelled numbers with operators between them. */
  equation?: readonly ({ value: string; label: string } | string)[];
}
