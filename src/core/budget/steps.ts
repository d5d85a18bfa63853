import { attemptName, elapsedMs } from './measures';
import type { Attempt, Request } from './request';

/** A moment worth stopping at. */
export interface Step {
  kind: 'send' | 'start' | 'give-up' | 'exit' | 'outcome' | 'quiet';
  atMs: number;
  attempt: Attempt;
}

const RAN_OUT = ['deadline', 'timeout', 'wire-timeout'];
const OWN_ENDS = ['during-work', 'own-failure', 'caller-left'];
const ORDER_IN_A_TIE = { send: 0, 'give-up': 1, exit: 2, start: 3, outcome: 4, quiet: 5 };

/** The client's send, each hop's start, whatever went wrong, the outcome, and the end of any work after it. */
export function stepsOf(request: Request): Step[] {
  const [client, ...attempts] = request.attempts;
  const endMs = elapsedMs(request);
  const steps: Step[] = [{ kind: 'send', atMs: 0, attempt: client }];
  let last = client;
  for (const attempt of attempts) {
    const { startMs, exitMs, leftMs, leaving, reason, shortfall, hop, call } = attempt;
    steps.push({ kind: 'start', atMs: startMs!, attempt });
    if (RAN_OUT.includes(leaving!) && !(call!.caller === client && leftMs === endMs)) {
      steps.push({ kind: 'give-up', atMs: leftMs!, attempt });
    }
    if (exitMs! > startMs! && (OWN_ENDS.includes(reason!) || shortfall?.hop === hop.id)) {
      steps.push({ kind: 'exit', atMs: exitMs!, attempt });
    }
    if (exitMs! > last.exitMs!) last = attempt;
  }
  steps.push({ kind: 'outcome', atMs: endMs, attempt: client });
  if (last.exitMs! > endMs) steps.push({ kind: 'quiet', atMs: last.exitMs!, attempt: last });
  return steps.sort((a, b) => a.atMs - b.atMs || ORDER_IN_A_TIE[a.kind] - ORDER_IN_A_TIE[b.kind]);
}

export function stepName({ kind, attempt }: Step): string {
  if (kind === 'start') return attemptName(attempt);
  const exit = attempt.status === 'partial' ? 'partial' : attempt.status === 'error' ? 'fails' : 'stops';
  return { send: 'send', 'give-up': 'gives up', exit, outcome: 'outcome', quiet: 'quiet' }[kind];
}

/** The attempts whose budgets these steps have told. */
export const startedIn = (steps: readonly Step[]): ReadonlySet<Attempt> =>
  new Set(steps.filter(({ kind }) => kind === 'send' || kind === 'start').map(({ attempt }) => attempt));
