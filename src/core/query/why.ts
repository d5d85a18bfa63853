import { sideName } from '../join/scenario';
import { whyWatermark } from '../join/why';
import { instant, millis, seconds, spoken } from '../time';
import type { Tone, Why } from '../why';
import { nameOf, isEvent, type Span } from '../windows/events';
import { countBelow } from '../windows/position';
import { bare, boundsText } from '../windows/wording';
import { booksOf } from './exchange';
import type { Moment } from './moments';
import { delayOf, stepsBy, valueBy, watermarkBy } from './store';
import type { Attempt, Exchange, QueryTrace } from './trace';

export const OUTCOMES: Record<Exchange['outcome'], { label: string; tone: Tone }> = {
  fresh: { label: 'fresh', tone: 'on-time' },
  stale: { label: 'stale, flagged', tone: 'late' },
  partial: { label: 'partial, flagged', tone: 'late' },
  failed: { label: 'refused', tone: 'shed' },
  'deadline-exceeded': { label: 'too late', tone: 'dropped' },
};

export const windowText = ({ store }: QueryTrace, window: Span) =>
  boundsText(store.windowed.settings, window);

const term = (ms: number, label: string) => ({ value: bare(ms), label });

const standing = (watermarkMs: number) =>
  watermarkMs === -Infinity ? 'has not started' : `is at ${instant(watermarkMs)}`;

const against = (watermarkMs: number, { endMs }: Span) => [
  term(watermarkMs, 'watermark'),
  watermarkMs < endMs ? '<' : '≥',
  term(endMs, 'window end'),
];

function whySent(trace: QueryTrace, { sentMs, deadlineMs }: Attempt, index: number): Why {
  const watermarkMs = watermarkBy(trace.store, sentMs);
  const fired = watermarkMs >= trace.wanted.endMs;
  return {
    tone: 'watermark',
    title: index ? 'What does the retry ask for?' : 'What does the request ask for?',
    sentence: `At ${instant(sentMs)} on the wall clock it asks ${index ? 'again for' : 'for the window that ended last,'} ${windowText(trace, trace.wanted)}, and will wait until ${instant(deadlineMs)}. The watermark ${standing(watermarkMs)}, so that window has ${fired ? '' : 'not '}fired.`,
    equation: against(watermarkMs, trace.wanted),
  };
}

export function whyServed(trace: QueryTrace, { response, waited, receivedMs }: Attempt): Why {
  const { store, server, wanted } = trace;
  const { status, reason, window, value, servedMs, watermarkMs, missing } = response;
  const { tone } = OUTCOMES[status];
  const [asked, served] = [windowText(trace, wanted), windowText(trace, window)];
  const ageMs = servedMs - window.endMs;
  const wait = waited ? `After waiting ${spoken(servedMs - receivedMs)}, the` : 'The';
  const short = `${wait} server finds that ${asked} has not fired: the watermark ${standing(watermarkMs)}.`;
  const equation = against(watermarkMs, wanted);
  if (status === 'fresh')
    return {
      tone,
      title: 'Why is the answer fresh?',
      sentence: `${wait} server has the row that was asked for: ${asked} says ${value ?? 'nothing'}.${response.final ? '' : ' The window still lingers, so a late event may revise it.'}`,
      equation,
    };
  if (status === 'stale')
    return {
      tone,
      title: 'Why is the answer stale?',
      sentence: `${short} It answers with ${served}, which ended ${spoken(ageMs)} ago, and flags it.`,
      equation,
    };
  if (status === 'partial') {
    const { settings } = store.joined!;
    const [slow, fast] = (missing === 'left' ? [0, 1] : [1, 0]).map((side) => sideName(settings, side));
    return {
      tone,
      title: 'Why is the answer partial?',
      sentence: `The join still waits for the ${slow} side to pass the end of ${asked}. The ${fast} side has, so the server sends its ${value} unpaired, and flags them.`,
      equation: whyWatermark(store.joined!, stepsBy(store, servedMs)).equation,
    };
  }
  const title = 'Why does the server refuse?';
  if (reason === 'too-old')
    return {
      tone,
      title,
      sentence: `The best that it has is ${served}, which ended ${spoken(ageMs)} ago. The freshness floor allows ${spoken(store.floorMs)}.`,
      equation: [
        term(ageMs, 'age'),
        '>',
        term(delayOf(store), 'max delay'),
        '+',
        term(server.freshnessMargin!, 'margin'),
      ],
    };
  if (reason === 'expired')
    return { tone, title, sentence: 'The deadline passed while the request was still on the network.' };
  const nothingElse = {
    fail: 'It is set to fail in that case.',
    'last-closed': 'No earlier window has fired either.',
    partial: 'Neither side has passed its end.',
  };
  return { tone, title, sentence: `${short} ${nothingElse[server.fallback]}`, equation };
}

function whyLanded(trace: QueryTrace, attempt: Attempt): Why {
  const { inTime, landedMs, deadlineMs, response } = attempt;
  const { entries, booked, overcount, answers } = booksOf(trace, landedMs);
  if (overcount && response.status === 'fresh')
    return {
      tone: 'dropped',
      title: 'Why is the window counted twice?',
      sentence: `The caller had already booked an answer for ${windowText(trace, trace.wanted)}. The row has since been revised, so this one passes for news, and is added too.`,
      equation: [
        ...entries.flatMap((value, at) => [
          ...(at ? ['+'] : []),
          { value: String(value), label: at ? 'revised' : 'first answer' },
        ]),
        '=',
        { value: String(booked), label: 'booked' },
      ],
    };
  if (answers > 1 && response.status === 'fresh')
    return {
      tone: 'on-time',
      title: 'Why is it counted once?',
      sentence: trace.request.idempotent
        ? `The caller keeps one entry for each window, and overwrites it. It has booked ${booked}.`
        : `This answer is the same as the one before, so the caller skips it. It has booked ${booked}.`,
    };
  if (inTime) return whyServed(trace, attempt);
  return {
    tone: 'dropped',
    title: 'Why is the reply too late?',
    sentence: `It left with ${millis(response.remainingMs)} to spare, and the way back takes ${millis(trace.request.network)}.${response.status === 'fresh' ? ` It is still delivered, and its ${response.value ?? 0} is booked.` : ''}`,
    equation: [term(landedMs, 'lands'), '≥', term(deadlineMs, 'deadline')],
  };
}

function whyRow(trace: QueryTrace, { what, atMs }: Moment): Why {
  const { store, wanted, attempts } = trace;
  const [window, value] = [windowText(trace, wanted), valueBy(store, wanted, atMs) ?? 'nothing'];
  if (what === 'revised')
    return {
      tone: 'late',
      title: 'Why did the row change?',
      sentence: `A late event reached ${window} at ${instant(atMs)}, while it lingered. The row now says ${value}.`,
    };
  const { events, watermarkAfterMs } = store.windowed;
  const step = countBelow(watermarkAfterMs, wanted.endMs);
  const missedMs = atMs - attempts.at(-1)!.response.servedMs;
  return {
    tone: 'watermark',
    title: 'When was the row ready?',
    sentence: `At ${instant(atMs)}, ${isEvent(events, step) ? nameOf(events, step) : 'the end of input'} took the watermark past the end of ${window}, which says ${value}.${missedMs > 0 ? ` That is ${seconds(missedMs)} after the server answered.` : ''}`,
    equation: against(watermarkAfterMs[step], wanted),
  };
}

export function whyMoment(trace: QueryTrace, moment: Moment): Why {
  if (moment.attempt === undefined) return whyRow(trace, moment);
  const attempt = trace.attempts[moment.attempt];
  if (moment.what === 'sent') return whySent(trace, attempt, moment.attempt);
  if (moment.what === 'served') return whyServed(trace, attempt);
  if (moment.what === 'landed') return whyLanded(trace, attempt);
  return {
    tone: 'dropped',
    title: 'Why does the caller give up?',
    sentence: `It is ${instant(attempt.deadlineMs)} and no reply has come. A deadline runs on the wall clock, whatever the watermark does.`,
  };
}
