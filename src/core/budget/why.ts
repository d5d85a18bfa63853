import { millis } from '../time';
import type { Tone, Why } from '../why';
import { counted } from '../words';
import { requestTotals } from './facts';
import { attemptName, receivedMs, wastedMs } from './measures';
import type { Attempt, Request, Shortfall, Status } from './request';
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

function shortfallWords({ hop, policy, arrived, of, resumeToken }: Shortfall): string {
  const got = `${arrived} of ${counted(of, 'answer')}`;
  if (policy === 'degraded') return `${hop} had ${got} and fell back on a cheaper one, flagged as degraded`;
  if (policy === 'checkpoint') return `${hop} returns ${got} and the token “${resumeToken}” to resume with`;
  return `${hop} returns the ${got} that arrived, flagged as partial`;
}

function whyGivenUp(attempt: Attempt): Why {
  const { hop, call, sentMs, leftMs, leaving, cancelledMs } = attempt;
  const caller = call!.caller.hop;
  const limit =
    leaving === 'timeout' ? 'its timeout' : leaving === 'wire-timeout' ? 'wire timeout' : 'time allowed';
  const cause =
    leaving === 'wire-timeout'
      ? `The socket closes at ${millis(leftMs!)}, and ${caller.name} sees a broken connection, not a missed deadline.`
      : `No reply has come by ${millis(leftMs!)}, and one that lands on that instant is too late.`;
  let after = '';
  if (caller.onCancel === 'stop') after = ` ${hop.name} is not told.`;
  else if (cancelledMs !== undefined) {
    after =
      hop.onCancel === 'ignore'
        ? ` ${hop.name} pays no heed and works on.`
        : ` The cancellation reaches ${hop.name} at ${millis(cancelledMs)}.`;
  }
  return {
    tone: 'dropped',
    title: `${caller.name} gives up on ${attemptName(attempt)}`,
    sentence: cause + after,
    equation: [term(sentMs, 'sent at'), '+', term(leftMs! - sentMs, limit), '=', term(leftMs!, 'ms')],
  };
}

function whyExit(request: Request, attempt: Attempt): Why {
  const { reason, shortfall, exitMs, call } = attempt;
  const name = attemptName(attempt);
  const at = millis(exitMs!);
  const tone = toneOf(attempt);
  const wasted = wastedMs(request, attempt);
  const waste = wasted > 0 ? ` It worked ${millis(wasted)} for a caller who had left.` : '';
  if (shortfall)
    return { tone, title: `${name} answers in part`, sentence: `At ${at} ${shortfallWords(shortfall)}.` };
  if (reason === 'own-failure') {
    const next =
      call!.tries > attempt.number
        ? `Its caller, ${call!.caller.hop.name}, will try again.`
        : 'No further attempt follows.';
    return { tone, title: `${name} fails`, sentence: `It returns an error at ${at}. ${next}${waste}` };
  }
  if (reason === 'caller-left') {
    const onward = attempt.calls.some(({ latest }) => latest?.leftMs === exitMs)
      ? attempt.hop.onCancel === 'stop'
        ? ', but does not tell its callees'
        : ' and passes the word on'
      : '';
    return {
      tone,
      title: `${name} is cancelled`,
      sentence: `Its caller left at ${millis(attempt.leftMs!)}. It stops at ${at}${onward}.${waste}`,
    };
  }
  return {
    tone,
    title: `${name} runs out of time`,
    sentence: `Its ${millis(receivedMs(attempt))} are gone at ${at}, so it stops with its work unfinished.${waste}`,
  };
}

/** The hop where a failure began. */
function culprit(attempt: Attempt): Attempt {
  const failed = attempt.calls.find(
    ({ status }) => status === 'error' || status === 'deadline-exceeded',
  )?.latest;
  return failed ? culprit(failed) : attempt;
}

function whyOutcome(request: Request): Why {
  const { outcome, elapsedMs, effects } = requestTotals(request);
  const { budgetMs } = request.design;
  const [client] = request.attempts;
  const at = millis(elapsedMs);
  const origin = culprit(client).hop.name;
  const sentences: Record<Status, string> = {
    ok: `The whole answer is back after ${at}.`,
    partial: client.shortfall ? `An answer is back after ${at}: ${shortfallWords(client.shortfall)}.` : '',
    'deadline-exceeded':
      elapsedMs < budgetMs
        ? `Time ran out at ${origin}, and the client is told so after ${at}.`
        : `No answer has come after ${at}, so the client leaves.`,
    error: `The call to ${origin} failed, and the error is back after ${at}.`,
    cancelled: `The user walks away after ${at}.`,
  };
  const repeated = request.attempts.some(({ effect }) => effect === 'repeated');
  return {
    tone: STATUS_TONES[outcome],
    title: `Outcome: ${STATUS_WORDS[outcome]}`,
    sentence:
      sentences[outcome] +
      (repeated ? ` An effect is repeated: ${effects} happen for this one request.` : ''),
    equation: [
      term(budgetMs, 'budget'),
      '−',
      term(elapsedMs, 'waited'),
      '=',
      term(budgetMs - elapsedMs, 'ms left'),
    ],
  };
}

function whyQuiet(request: Request, last: Attempt): Why {
  const { elapsedMs, quietMs, wastedMs, workMs } = requestTotals(request);
  return {
    tone: wastedMs > 0 ? 'dropped' : 'plain',
    title: wastedMs > 0 ? `${millis(wastedMs)} of work were for nobody` : 'No work was wasted',
    sentence: `The client was done at ${millis(elapsedMs)}, and ${attemptName(last)} was the last to stop, at ${millis(quietMs)}.`,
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

export function whyOf(request: Request, { kind, attempt }: Step): Why {
  const { budgetMs, propagation } = request.design;
  switch (kind) {
    case 'send':
      return {
        tone: 'watermark',
        title: 'The client sends',
        sentence: `It will wait ${millis(budgetMs)}. ${CARRIED[propagation]}`,
      };
    case 'start':
      return whyReceived(request, attempt);
    case 'give-up':
      return whyGivenUp(attempt);
    case 'exit':
      return whyExit(request, attempt);
    case 'outcome':
      return whyOutcome(request);
    case 'quiet':
      return whyQuiet(request, attempt);
  }
}
