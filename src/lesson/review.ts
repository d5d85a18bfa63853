const DAY_MS = 86_400_000;
/** A little under whole days, so that a question missed this evening is there tomorrow afternoon. */
const GAPS_MS = [0.75, 2.75, 6.75].map((days) => days * DAY_MS);

export interface Card {
  dueMs: number;
  /** Right answers in a row since the last miss. */
  streak: number;
}

/** When a question comes back. After a right answer at each gap it is learnt, and has no card. */
export function reschedule(card: Card | undefined, correct: boolean, nowMs: number): Card | undefined {
  if (!correct) return { streak: 0, dueMs: nowMs + GAPS_MS[0] };
  // A right answer before its time shows nothing about remembering.
  if (!card || nowMs < card.dueMs) return card;
  const streak = card.streak + 1;
  return streak < GAPS_MS.length ? { streak, dueMs: nowMs + GAPS_MS[streak] } : undefined;
}
