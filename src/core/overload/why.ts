import { millis, seconds } from '../time';
import type { Why } from '../why';
import { counted } from '../words';
import { Fate, HEDGE, Outcome } from './ledger';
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

const term = (ms: number, label: string) => ({ value: lengthText(ms), label });

function verdict(trace: Trace, request: number): Omit<Why, 'title'> {
  const { requests, scenario } = trace;
  const { timeout } = scenario.client;
  const { queueLimit, codel } = scenario.server;
  const waitedMs = requests.takenMs[request] - requests.sentMs[request];
  const tookMs = requests.endMs[request] - requests.sentMs[request];
  const workMs = wholeMs(tookMs) - wholeMs(waitedMs);
  const waited = waitedMs > 0 ? `waited ${lengthText(waitedMs)}` : 'did not wait';
  const sum = (sign: string) => [
    term(waitedMs, 'wait'),
    '+',
    term(workMs, 'work'),
    sign,
    term(timeout, 'timeout'),
  ];
  const work = lengthText(workMs);

  switch (requests.fate[request]) {
    case Fate.Answered:
      return {
        tone: 'on-time',
        sentence: `It ${waited} and took ${work}, with ${lengthText(timeout - wholeMs(tookMs))} to spare.`,
        equation: sum('<'),
      };
    case Fate.Late:
      return {
        tone: 'dropped',
        sentence: `It ${waited}. Its client left at ${clockText(deadlineOf(trace, request))}, so ${work} of work was for nobody.`,
        equation: sum('≥'),
      };
    case Fate.Duplicate:
      return { tone: 'dropped', sentence: `Its twin had already answered, so ${work} of work was wasted.` };
    case Fate.Aborted:
      return {
        tone: 'shed',
        sentence: `It ${waited}, and the server stopped at the deadline, wasting ${work} of work.`,
        equation: sum('='),
      };
    case Fate.Dropped:
      return {
        tone: 'shed',
        sentence: `It ${waited}. Its client had left, so the server skipped it at no cost.`,
        equation: [term(waitedMs, 'wait'), '≥', term(timeout, 'timeout')],
      };
    case Fate.QueueFull:
      return {
        tone: 'shed',
        sentence: 'The queue was full, so it failed at once and cost no work.',
        equation: [
          { value: String(requests.found[request]), label: 'waiting' },
          '≥',
          { value: String(queueLimit), label: 'places' },
        ],
      };
    default: {
      const standing = requests.heldToTarget[request] === 1;
      const because = standing ? `the queue had not been empty for ${lengthText(codel!.interval)}, so ` : '';
      const limit = standing ? term(codel!.target, 'target') : term(codel!.interval, 'interval');
      return {
        tone: 'shed',
        sentence: `It ${waited}, and ${because}CoDel allowed only ${limit.value}.`,
        equation: [term(waitedMs, 'wait'), '>', limit],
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
export function explain(trace: Trace, request: number, atMs = Infinity): Why {
  const { sentMs, takenMs, endMs, found, fate, attempt } = trace.requests;
  const name = `Request ${request + 1}`;
  if (sentMs[request] > atMs) return { tone: 'plain', title: name, sentence: 'It has not been sent yet.' };

  const origin = attempt[request] === 1 ? '' : ` as ${originText(trace, request)}`;
  const arrival = `Sent at ${clockText(sentMs[request])}${origin}, it found ${counted(found[request], 'request')} waiting.`;
  if (endMs[request] <= atMs) {
    const { sentence, ...rest } = verdict(trace, request);
    return {
      ...rest,
      title: `Why was request ${request + 1} ${FATE_WORDS[fate[request]]}?`,
      sentence: `${arrival} ${sentence}${sequel(trace, request, atMs)}`,
    };
  }

  const leftMs = deadlineOf(trace, request) - atMs;
  const client = leftMs > 0 ? `Its client will wait ${lengthText(leftMs)} more.` : 'Its client has left.';
  return {
    tone: leftMs > 0 ? 'plain' : 'dropped',
    title: `${name} is ${takenMs[request] > atMs ? 'in the queue' : 'being served'}`,
    sentence: `${arrival} ${client}`,
    equation: [
      term(atMs - sentMs[request], 'age'),
      leftMs > 0 ? '<' : '≥',
      term(trace.scenario.client.timeout, 'timeout'),
    ],
  };
}
