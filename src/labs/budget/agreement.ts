import { greatest } from 'd3-array';
import { attemptName, elapsedMs, outcomeOf } from '../../core/budget/measures';
import type { Request } from '../../core/budget/request';
import { STATUS_WORDS } from '../../core/budget/why';
import { millis } from '../../core/time';
import { counted } from '../../core/words';
import type { MeasuredRun } from '../../protocol/hops';

/** How late real timers and sockets may run before a run counts as different. */
export const MARGIN_MS = 25;

function differenceOf(request: Request, { outcome, hops }: MeasuredRun): string | undefined {
  const calls = request.attempts.filter(({ call }) => call);
  if (outcome !== outcomeOf(request)) return 'The client got another outcome.';
  const real = new Map(hops.map((hop) => [hop.key, hop]));
  if (hops.length !== calls.length)
    return `It made ${counted(hops.length, 'call')}, and the simulation ${calls.length}.`;
  const odd = calls.find(({ key, status }) => real.get(key)?.status !== status);
  return (
    odd && `In the simulation ${attemptName(odd)} ends as ${STATUS_WORDS[odd.status!]}, and here it did not.`
  );
}

/** Whether a real run made the simulation's calls, with its outcomes, and every time within the margin. */
export function verdictOf(request: Request, measured: MeasuredRun): { agrees: boolean; sentence: string } {
  const difference = differenceOf(request, measured);
  if (difference) return { agrees: false, sentence: difference };
  const simulated = new Map(request.attempts.map((attempt) => [attempt.key, attempt]));
  const gaps = [
    { what: 'the client’s wait', ms: measured.elapsedMs - elapsedMs(request) },
    ...measured.hops.flatMap(({ key, name, startMs, exitMs }) => [
      { what: `the start of ${name}`, ms: startMs - simulated.get(key)!.startMs! },
      { what: `the exit of ${name}`, ms: exitMs - simulated.get(key)!.exitMs! },
    ]),
  ];
  const { what, ms } = greatest(gaps, (gap) => Math.abs(gap.ms))!;
  const agrees = Math.abs(ms) <= MARGIN_MS;
  const gap = `The largest gap is ${millis(Math.abs(ms))}, in ${what}, and the margin is ${millis(MARGIN_MS)}.`;
  return { agrees, sentence: agrees ? gap : `${gap} The server may be busy, so try again.` };
}
