// The subtraction at a hop, in words.
import { millis } from '../time';
import type { Why } from '../why';
import { causeName, causeWords, isBudgetAlone } from './cause-words';
import { deadlineCause, exitCause, type Cause } from './causes';
import { attemptName, elapsedMs, receivedMs } from './measures';
import type { Attempt, Request } from './request';

type Term = readonly [ms: number, label: string];

export const term = (ms: number, label: string) => ({ value: String(ms).replace('-', '−'), label });

function subtraction([first, ...costs]: readonly Term[], resultMs: number): Why['equation'] {
  const shown = costs.filter(([ms]) => ms !== 0);
  return [
    term(...first),
    ...shown.flatMap(([ms, label]) => [ms > 0 ? '−' : '+', term(Math.abs(ms), label)]),
    '=',
    term(resultMs, 'ms received'),
  ];
}

/** How the caller came to the time that it handed on. */
function allowance({ call, hop, sentMs, limitMs }: Attempt): Term[] {
  const { caller, openedMs } = call!;
  if (limitMs === sentMs + hop.timeoutMs) return [[hop.timeoutMs, 'timeout']];
  if (limitMs !== call!.limitMs) return [[limitMs - sentMs, 'afresh']];
  if (limitMs === openedMs + caller.hop.shardBudgetMs) {
    return [
      [caller.hop.shardBudgetMs, 'shard budget'],
      [sentMs - openedMs, 'spent'],
    ];
  }
  return [
    [receivedMs(caller), `${caller.hop.name} had`],
    [sentMs - caller.startMs!, 'spent'],
    [caller.hop.marginMs, 'margin'],
  ];
}

function account(request: Request, attempt: Attempt): Pick<Why, 'sentence' | 'equation'> {
  const { design } = request;
  const { hop, call, sentMs, startMs, limitMs, networkMs, queueMs } = attempt;
  const caller = call!.caller.hop;
  const hadMs = receivedMs(attempt);
  const kept =
    caller.marginMs > 0 && limitMs === call!.caller.deadlineMs - caller.marginMs
      ? ` keeps ${millis(caller.marginMs)} to answer in and`
      : '';
  const allowed = `At ${millis(sentMs)}, ${caller.name}${kept} hands on ${millis(limitMs - sentMs)}.`;
  const transitMs = networkMs + queueMs;

  if (design.propagation === 'timeout') {
    const leftMs = design.budgetMs - startMs!;
    const waits = leftMs > 0 && design.cancelAtMs > startMs! && elapsedMs(request) >= startMs!;
    const client = waits ? `The client has ${millis(leftMs)} left` : 'The client has already left';
    return {
      sentence: `No budget is on the wire, so ${hop.name} starts a clock of its own at ${millis(startMs!)}. ${client}.`,
      equation: [
        term(startMs!, 'starts at'),
        '+',
        term(hadMs, 'fresh timeout'),
        '=',
        term(attempt.deadlineMs, 'ms, its deadline'),
      ],
    };
  }
  if (design.propagation === 'remaining') {
    const uncountedMs = transitMs - hop.deltaMs;
    const transit =
      uncountedMs > 0
        ? ` A length of time does not run down on the way, so ${millis(uncountedMs)} of network and queue go uncounted.`
        : uncountedMs < 0
          ? ` Its delta takes off ${millis(-uncountedMs)} more than the way here cost.`
          : '';
    return {
      sentence: allowed + transit,
      equation: subtraction([...allowance(attempt), [hop.deltaMs, 'delta']], hadMs),
    };
  }
  const aheadMs = hop.skewMs - caller.skewMs;
  const transit =
    transitMs > 0
      ? ` The deadline is an instant, so ${millis(transitMs)} of network and queue count by themselves.`
      : '';
  const skew = aheadMs
    ? ` Its clock is ${millis(Math.abs(aheadMs))} ${aheadMs > 0 ? 'ahead of' : 'behind'} that of ${caller.name}, so it believes a wrong budget.`
    : '';
  return {
    sentence: allowed + (skew || transit),
    equation: subtraction(
      [...allowance(attempt), [networkMs, 'network'], [queueMs, 'queue'], [aheadMs, 'clock skew']],
      hadMs,
    ),
  };
}

export function whyReceived(request: Request, attempt: Attempt): Why<Cause> {
  const { design } = request;
  const { hop, reason } = attempt;
  const { sentence, equation } = account(request, attempt);
  const name = attemptName(attempt);
  const had = millis(receivedMs(attempt));
  if (reason === 'expired-on-entry' || reason === 'below-min-budget') {
    const cause = exitCause(design, attempt);
    const lack =
      reason === 'expired-on-entry'
        ? 'its time is already up'
        : `it needs ${millis(hop.minBudgetMs)} and has ${had}`;
    return {
      tone: 'shed',
      title: `${name} refuses: ${lack}`,
      sentence: `${sentence} ${causeWords(cause)}`,
      cause,
      equation,
    };
  }
  const cause = deadlineCause(design, attempt);
  return {
    tone: 'watermark',
    title: `Why does ${name} have ${had}?`,
    sentence: isBudgetAlone(cause) ? sentence : `${sentence} Its limit comes from ${causeName(cause)}.`,
    cause,
    equation,
  };
}
