export type Extent = readonly [number, number];

const MOST_SLACK = 5;

/** Keeps an axis still across edits: it moves only when the data leaves it or has become a sliver of it. */
export function steadyRange() {
  let held: Extent | undefined;
  let heldFor: unknown;
  /** A new `subject`, such as another scenario, starts afresh. */
  return (needed: Extent, subject: unknown): Extent => {
    const fits =
      held &&
      held[0] <= needed[0] &&
      needed[1] <= held[1] &&
      held[1] - held[0] <= MOST_SLACK * (needed[1] - needed[0]);
    if (!held || !fits || subject !== heldFor) held = needed;
    heldFor = subject;
    return held;
  };
}
