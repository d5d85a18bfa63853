import { millis } from '../time';
import type { Tone, Why } from '../why';
import { counted } from '../words';
import { causeName, causeWords, isBudgetAlone } from './cause-words';
import {
  exitCause,
  factor,
  leavingCause,
  lingeringCause,
  originOf,
  outcomeCause,
  type Cause,
} from './causes';
import { mostRepeats } from './design';
import { requestTotals } from './facts';
import { abandonedMs, attemptName, receivedMs, wastedMs, workMs } from './measures';
import { effectNotes, retryNotes } from './notes';
import type { Attempt, Request, Shortfall, Status } from './request';
import { sequelWords } from './retry-words';
import type { Step } from './steps';
import { term, whyReceived } from './why-budget';

export const STATUS_WORDS: Record<Status, string> = {
  ok: 'ok',
  partial: 'partial',
  'deadline-exceeded': 'deadline exceeded',
  error: 'error',
  cancelled: 'cancelled',
};

export const STATUS_TONES: Record<Status, Tone> = {
  ok: 'on-time',
  partial: 'late',
  'deadline-exceeded': 'dropped',
  error: 'dropped',
  cancelled: 'plain',
};

export const toneOf = ({ status, reason }: Attempt): Tone =>
  reason === 'expired-on-entry' || reason === 'below-min-budget' ? 'shed' : STATUS_TONES[status!];

export const effectWords = ({ hop, effect }: Attempt) =>
  effect &&
  { applied: `${hop.effect} made`, repeated: `${hop.effect} made again`, deduplicated: 'no second effect' }[
    effect
  ];

function shortfallWords({ hop, policy, arrived, of, resumeToken }: Shortfall): string {
  const got = `${arrived} of ${counted(of, 'answer')}`;
  if (policy === 'degraded') return `${hop} had ${got} and fell back on a cheaper one, flagged as degraded`;
  if (policy === 'checkpoint') return `${hop} returns ${got} and the token “${resumeToken}” to resume with`;
  return `${hop} returns the ${got} that arrived, flagged as partial`;
}

const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

/** What becomes of a hop whose caller has stopped waiting. */
function partingWords({ hop, call, leftMs, exitMs, cancelledMs }: Attempt) {
  if (exitMs! < leftMs!) return `The reply of ${hop.name} is still on its way.`;
  if (call!.caller.hop.onCancel === 'stop') return `${hop.name} is not told.`;
  if (cancelledMs === undefined) return undefined;
  return hop.onCancel === 'ignore'
    ? `${hop.name} pays no heed and works on.`
    : `The cancellation reaches ${hop.name} at ${millis(cancelledMs)}.`;
}

function whyGivenUp(request: Request, attempt: Attempt): Why<Cause> {
  const { hop, call, sentMs, leftMs, leaving } = attempt;
  const caller = call!.caller.hop;
  const cause = leavingCause(request.design, attempt);
  const limit =
    leaving === 'timeout' ? 'its timeout' : leaving === 'wire-timeout' ? 'wire timeout' : 'time allowed';
  return {
    tone: 'dropped',
    title: `${caller.name} gives up on ${attemptName(attempt)}`,
    sentence: sentences(
      leaving === 'wire-timeout'
        ? `The socket closes at ${millis(leftMs!)}, and ${caller.name} sees a broken connection, not a missed deadline.`
        : `No reply has come by ${millis(leftMs!)}, and one that lands on that instant is too late.`,
      causeWords(cause),
      partingWords(attempt),
      mostRepeats(hop) > 1 && sequelWords(request, attempt, leftMs!),
    ),
    cause,
    equation: [term(sentMs, 'sent at'), '+', term(leftMs! - sentMs, limit), '=', term(leftMs!, 'ms')],
  };
}

function cancelledWords({ hop, calls, leftMs, exitMs }: Attempt) {
  const callees = calls.flatMap(({ latest, hedge }) => [latest, hedge]);
  const onward = hop.onCancel === 'stop' ? ', but does not tell its callees' : ' and passes the word on';
  const wasCalling = callees.some((callee) => callee?.leaving === 'cancelled');
  return `Its caller left at ${millis(leftMs!)}. It stops at ${millis(exitMs!)}${wasCalling ? onward : ''}.`;
}

function unfinishedWords({ hop, stints, calls }: Attempt) {
  const purpose = stints.at(-1)?.purpose;
  if (purpose === 'call') return `its work before the call to ${hop.callees[calls.length].name}`;
  if (purpose === 'fallback') return 'its fallback';
  return purpose && calls.length > 0 ? 'its work after its calls' : 'its work';
}

function whyExit(request: Request, attempt: Attempt): Why<Cause> {
  const { hop, reason, shortfall, deadlineMs, exitMs } = attempt;
  const name = attemptName(attempt);
  const at = millis(exitMs!);
  const tone = toneOf(attempt);
  if (shortfall) {
    const cause = factor('onTimeout', hop);
    const sentence = `At ${at} ${shortfallWords(shortfall)}. That is ${causeName(cause)}.`;
    return { tone, title: `${name} answers in part`, sentence, cause };
  }
  const cause = exitCause(request.design, attempt);
  const wasted = wastedMs(request, attempt);
  const told = (ending: string, what: string, next?: string) => ({
    tone,
    title: `${name} ${ending}`,
    sentence: sentences(
      what,
      causeWords(cause),
      next,
      wasted > 0 && `It worked ${millis(wasted)} for a caller who had left.`,
    ),
    cause,
  });
  if (reason === 'own-failure')
    return told('fails', `It returns an error at ${at}.`, sequelWords(request, attempt, exitMs!));
  if (reason === 'caller-left') return told('is cancelled', cancelledWords(attempt));
  return told(
    'runs out of time',
    `Its ${millis(receivedMs(attempt))} are gone at ${millis(deadlineMs)}, so ${exitMs === deadlineMs ? '' : `at ${at} `}it stops with ${unfinishedWords(attempt)} unfinished.`,
  );
}

/** Who was at work on the answer in the budget's last millisecond. */
function busyWords(request: Request) {
  const { budgetMs } = request.design;
  const busy = request.attempts.find(
    (attempt) =>
      workMs(attempt, budgetMs - 1) > workMs(attempt, budgetMs) && abandonedMs(request, attempt) === budgetMs,
  );
  return busy && `The deadline falls in the work of ${attemptName(busy)}.`;
}

function whyOutcome(request: Request): Why<Cause> {
  const { design, attempts } = request;
  const { outcome, elapsedMs } = requestTotals(request);
  const [client] = attempts;
  const at = millis(elapsedMs);
  const cause = outcomeCause(request);
  const traced = (words: string) => `${words} ${causeWords(cause)}`;
  const words: Record<Status, () => string> = {
    ok: () => `The whole answer is back after ${at}, within ${causeName(cause)}.`,
    partial: () => `An answer is back after ${at}: ${shortfallWords(client.shortfall!)}.`,
    'deadline-exceeded': () =>
      elapsedMs === design.budgetMs && isBudgetAlone(cause)
        ? sentences(`No answer has come after ${at}, so the client leaves.`, busyWords(request))
        : traced(`Time ran out for the call to ${originOf(client).name}, and the request fails after ${at}.`),
    error: () =>
      traced(`The call to ${originOf(client).name} failed, and the request fails with it after ${at}.`),
    cancelled: () => `The user walks away after ${at}.`,
  };
  return {
    tone: STATUS_TONES[outcome],
    title: `Outcome: ${STATUS_WORDS[outcome]}`,
    // The card has room for one note of each sort. The table has them all.
    sentence: sentences(words[outcome](), effectNotes(request)[0], retryNotes(request)[0]),
    cause,
    equation: [
      term(design.budgetMs, 'budget'),
      '−',
      term(elapsedMs, 'waited'),
      '=',
      term(design.budgetMs - elapsedMs, 'ms left'),
    ],
  };
}

function whyQuiet(request: Request, last: Attempt): Why<Cause> {
  const { elapsedMs, quietMs, wastedMs, workMs } = requestTotals(request);
  const cause = lingeringCause(request, last);
  return {
    tone: wastedMs > 0 ? 'dropped' : 'plain',
    title: wastedMs > 0 ? `${millis(wastedMs)} of work were for nobody` : 'No work was wasted',
    sentence: sentences(
      last.call
        ? `The client was done at ${millis(elapsedMs)}, and ${attemptName(last)} was the last to stop, at ${millis(quietMs)}.`
        : `The user was gone at ${millis(elapsedMs)}, and the client went on calling until ${millis(quietMs)}.`,
      causeWords(cause),
      effectNotes(request)[0],
    ),
    cause,
    equation: [
      term(workMs, 'ms of work'),
      '−',
      term(workMs - wastedMs, 'still awaited'),
      '=',
      term(wastedMs, 'wasted'),
    ],
  };
}

const CARRIED = {
  timeout: 'It tells nobody: each hop will start a clock of its own.',
  remaining: 'Each call will carry the time that is left when it is sent.',
  deadline: 'That fixes one instant, the deadline, and every call will carry it.',
};

export function whyOf(request: Request, { kind, attempt }: Step): Why<Cause> {
  const { budgetMs, propagation } = request.design;
  switch (kind) {
    case 'send':
      return {
        tone: 'watermark',
        title: attempt.stints[0]?.fromMs === 0 ? 'The client starts its work' : 'The client sends',
        sentence: `It will wait ${millis(budgetMs)}. ${CARRIED[propagation]}`,
      };
    case 'start':
      return whyReceived(request, attempt);
    case 'give-up':
      return whyGivenUp(request, attempt);
    case 'exit':
      return whyExit(request, attempt);
    case 'outcome':
      return whyOutcome(request);
    case 'quiet':
      return whyQuiet(request, attempt);
  }
}
