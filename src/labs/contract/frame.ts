/** The rows that every column of the plot shares. */
export interface Frame {
  /** The steps on show are `first` up to, but not including, `end`. */
  first: number;
  end: number;
  top: number;
  bottom: number;
  rowHeight: number;
}

/** The middle of a step's row. */
export const rowY = ({ first, top, rowHeight }: Frame, index: number) =>
  top + (index - first + 0.5) * rowHeight;

/** The step whose row holds a height. */
export const rowAt = ({ first, top, rowHeight }: Frame, y: number) =>
  first + Math.floor((y - top) / rowHeight);
