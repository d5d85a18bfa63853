import { counted } from '../../core/words';
import type { Terms } from '../../protocol/assignments';

/** An instant on the class's clocks. The zone is named unless it is the reader's own. */
export function timeText(ms: number, timeZone: string) {
  const isOwn = timeZone === Intl.DateTimeFormat().resolvedOptions().timeZone;
  return new Date(ms).toLocaleString(undefined, {
    ...{ timeZone, timeZoneName: isOwn ? undefined : 'short' },
    ...{ weekday: 'short', day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' },
  });
}

/** An instant on the class's clocks, as a date field takes it. Swedish dates are written as ISO's are. */
export const localTime = (ms: number, timeZone: string) =>
  new Date(ms).toLocaleString('sv', { timeZone }).replace(' ', 'T').slice(0, 16);

export function deadlineText(
  { phase, opensMs, dueMs, closesMs, extended, latePercent }: Terms,
  timeZone: string,
) {
  const at = (ms: number | null) => timeText(ms ?? 0, timeZone);
  if (phase === 'upcoming') return `Opens ${at(opensMs)}`;
  if (phase === 'closed') return `Closed ${at(closesMs)}`;
  if (dueMs === null) return 'No due time';
  const due = `${phase === 'late' ? 'Was due' : 'Due'} ${at(dueMs)}${extended ? ' (extended for you)' : ''}`;
  const cost = latePercent > 0 ? `, at ${latePercent}% off a day` : '';
  return closesMs === dueMs ? due : `${due}. Late answers are taken until ${at(closesMs)}${cost}`;
}

export const pointsText = (points: number) => counted(Math.round(points * 100) / 100, 'point');

export function solutionsText({ solutions, dueMs }: Terms) {
  if (solutions === 'finished') return 'The solution shows once you are right or out of attempts.';
  return solutions === 'closed' && dueMs !== null ? 'The solution shows when the assignment closes.' : '';
}
