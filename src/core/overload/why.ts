import { millis, seconds } from '../time';
import type { Why } from '../why';
import { counted } from '../words';
import { Fate, HEDGE, Outcome } from './request-log';
import { deadlineOf } from './moment';
import type { Trace } from './trace';

/** Rounded down, so that a reply just inside its timeout never reads as equal to it. */
const wholeMs = (ms: number) => Math.floor(ms + 1e-6);
export const lengthText = (ms: number) =>
  ms < 10_000 ? millis(wholeMs(ms)) : seconds(wholeMs(ms / 100) * 100);
export const clockText = (ms: number) => seconds(wholeMs(ms));

export const FATE_WORDS: Record<number, string> = {
  [Fate.Answered]: 'answered in time',
  [Fate.Late]: 'answered too late',
  [Fate.Duplicate]: 'answered for nothing',
  [Fate.Aborted]: 'aborted',
  [Fate.Dropped]: 'dropped',
  [Fate.QueueFull]: 'turned away',
  [Fate.WaitedTooLong]: 'rejected',
};

/** `call 12`, `retry 2 of call 12` or `hedge of call 12`. People count from 1. */
export function originText({ requests }: Trace, request: number): string {
  const call = `call ${requests.call[request] + 1}`;
  const attempt = requests.attempt[request];
  return attempt === 1 ? call : attempt === HEDGE ? `hedge of ${call}` : `retry ${attempt - 1} of ${call}`;
}

/** The setting, or the stretch of a request's life, without which it would have ended otherwise. */
export type Cause =
  /** It was answered within the timeout. */
  | { type: 'timeout' }
  /** Its own work would not fit, even with no wait. */
  | { type: 'work' }
  /** Its work would have fitted. `stalls` are those that fell in its wait, by place in the scenario. */
  | { type: 'wait'; stalls: number[] }
  | { type: 'hedge' }
  | { type: 'expired'; rule: 'drop' | 'abort' }
  | { type: 'queueLimit' }
  | { type: 'codel' };

function stallsInWait({ requests, scenario }: Trace, request: number): number[] {
  const [fromMs, toMs] = [requests.sentMs[request], requests.takenMs[request]];
  return scenario.stalls.flatMap((stall, place) =>
    Math.max(fromMs, stall.from) < Math.min(toMs, stall.from + stall.for) ? place : [],
  );
}

function causeOf(trace: Trace, request: number): Cause {
  const { fate, takenMs, endMs } = trace.requests;
  switch (fate[request]) {
    case Fate.Answered:
      return { type: 'timeout' };
    case Fate.Late:
      return wholeMs(endMs[request] - takenMs[request]) >= trace.scenario.client.timeout
        ? { type: 'work' }
        : { type: 'wait', stalls: stallsInWait(trace, request) };
    case Fate.Duplicate:
      return { type: 'hedge' };
    case Fate.Aborted:
      return { type: 'expired', rule: 'abort' };
    case Fate.Dropped:
      return { type: 'expired', rule: 'drop' };
    case Fate.QueueFull:
      return { type: 'queueLimit' };
    default:
      return { type: 'codel' };
  }
}

/** The terms of a sum are never rounded to tenths, or they would not add up. */
const exactText = (ms: number) => (ms < 10_000 ? millis(ms) : seconds(ms));
const term = (ms: number, label: string) => ({ value: exactText(ms), label });
/** Whole milliseconds that are still short of the timeout, however little. */
const shortOf = (timeoutMs: number, ms: number) => Math.min(timeoutMs - 1, wholeMs(ms));

function verdict(trace: Trace, request: number, cause: Cause): Omit<Why, 'title'> {
  const { requests, scenario } = trace;
  const { timeout } = scenario.client;
  const { queueLimit, codel } = scenario.server;
  const since = (ms: number) => ms - requests.sentMs[request];
  const tookMs =
    cause.type === 'timeout'
      ? shortOf(timeout, since(requests.endMs[request]))
      : wholeMs(since(requests.endMs[request]));
  const waitedMs = Math.min(tookMs, wholeMs(since(requests.takenMs[request])));
  const stalled = stallsInWait(trace, request).length > 0 ? ', through a stall' : '';
  const waitText = (ms: number) => (ms > 0 ? `waited ${exactText(ms)}${stalled}` : 'did not wait');
  const waited = waitText(waitedMs);
  const work = exactText(tookMs - waitedMs);
  const sum = (sign: string) => [
    term(waitedMs, 'wait'),
    '+',
    term(tookMs - waitedMs, 'work'),
    sign,
    term(timeout, 'timeout'),
  ];

  switch (cause.type) {
    case 'timeout':
      return {
        tone: 'on-time',
        sentence: `It ${waited}${stalled && ','} and took ${work}, with ${exactText(timeout - tookMs)} to spare.`,
        equation: sum('<'),
      };
    case 'work':
    case 'wait': {
      const hopeless = cause.type === 'work' ? ', but its work alone would not fit the timeout' : '';
      return {
        tone: 'dropped',
        sentence: `It ${waited}${hopeless}. Its client left at ${clockText(deadlineOf(trace, request))}, so ${work} of work was for nobody.`,
        equation: sum('≥'),
      };
    }
    case 'hedge':
      return { tone: 'dropped', sentence: `Its twin had already answered, so ${work} of work was wasted.` };
    case 'expired':
      return cause.rule === 'abort'
        ? {
            tone: 'shed',
            sentence: `It ${waited}, and the server stopped at the deadline, wasting ${work} of work.`,
            equation: sum('='),
          }
        : {
            tone: 'shed',
            sentence: `It ${waited}. Its client had left, so the server skipped it at no cost.`,
            equation: [term(waitedMs, 'wait'), '≥', term(timeout, 'timeout')],
          };
    case 'queueLimit':
      return {
        tone: 'shed',
        sentence: 'The queue was full, so it failed at once and cost no work.',
        equation: [
          { value: String(requests.found[request]), label: 'waiting' },
          '≥',
          { value: String(queueLimit), label: 'places' },
        ],
      };
    case 'codel': {
      const { target, interval } = codel!;
      const overMs = Math.max(waitedMs, target + 1);
      return {
        tone: 'shed',
        sentence: `It ${waitText(overMs)}, and the queue had not been empty for ${exactText(interval)}, so CoDel allowed only ${exactText(target)}.`,
        equation: [term(overMs, 'wait'), '>', term(target, 'target')],
      };
    }
  }
}

const ENDINGS: Record<number, string> = {
  [Outcome.Succeeded]: 'succeeded on another request',
  [Outcome.OutOfAttempts]: 'ran out of attempts',
  [Outcome.OutOfBudget]: 'failed, as the retry budget was empty',
  [Outcome.BreakerOpen]: 'failed, as the breaker was open',
};

/** What became of the call, where that is more than what became of this request. */
function sequel({ requests, calls, scenario }: Trace, request: number, atMs: number): string {
  const call = requests.call[request];
  const alone = scenario.client.attempts === 1 && !scenario.client.hedge;
  if (alone || requests.fate[request] === Fate.Answered || calls.endMs[call] > atMs) return '';
  return ` The call ${ENDINGS[calls.outcome[call]]}.`;
}

/** Explains a request as things stand at `atMs`, giving nothing later away. */
export function explain(trace: Trace, request: number, atMs = Infinity): Why<Cause> {
  const { sentMs, takenMs, endMs, found, fate, attempt } = trace.requests;
  const name = `Request ${request + 1}`;
  if (sentMs[request] > atMs) return { tone: 'plain', title: name, sentence: 'It has not been sent yet.' };

  const origin = attempt[request] === 1 ? '' : ` as ${originText(trace, request)}`;
  const arrival = `Sent at ${clockText(sentMs[request])}${origin}, it found ${counted(found[request], 'request')} waiting.`;
  if (endMs[request] <= atMs) {
    const cause = causeOf(trace, request);
    const { sentence, ...rest } = verdict(trace, request, cause);
    return {
      ...rest,
      cause,
      title: `Why was request ${request + 1} ${FATE_WORDS[fate[request]]}?`,
      sentence: `${arrival} ${sentence}${sequel(trace, request, atMs)}`,
    };
  }

  const { timeout } = trace.scenario.client;
  const ageMs = atMs - sentMs[request];
  const leftMs = deadlineOf(trace, request) - atMs;
  const client = leftMs > 0 ? `Its client will wait ${lengthText(leftMs)} more.` : 'Its client has left.';
  return {
    tone: leftMs > 0 ? 'plain' : 'dropped',
    title: `${name} is ${takenMs[request] > atMs ? 'in the queue' : 'being served'}`,
    sentence: `${arrival} ${client}`,
    equation: [
      term(leftMs > 0 ? shortOf(timeout, ageMs) : wholeMs(ageMs), 'age'),
      leftMs > 0 ? '<' : '≥',
      term(timeout, 'timeout'),
    ],
  };
}
