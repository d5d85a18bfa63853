import { instant, seconds, spoken } from '../time';
import type { Why } from '../why';
import { capitalised, counted, listed } from '../words';
import {
  NONE,
  Timing,
  Verdict,
  bare,
  boundsText,
  causeOf,
  closingText,
  comparison,
  isEvent,
  nameOf,
  ownWindows,
} from '../streaming';
import { causeOfStep, isSplit, matchingTimes, type Cause } from './cause';
import { heldUntil } from './interval';
import { pairedFrom, pairsAt, sidesAt } from './position';
import { holdingText, releaseText, type Holder } from './holders';
import { SIDES, sideName } from './scenario';
import type { JoinTrace } from './trace';
import { firstWaiting, holdersAt, openWindowsOf, type OpenWindow } from './waiting';

type CauseOf<Type> = Extract<Cause, { type: Type }>;
type Words = Omit<Why, 'cause'>;

const MOST_NAMES = 3;

const subjectOf = ({ events, timeMs }: JoinTrace, step: number) =>
  `${nameOf(events, step)} (${instant(timeMs[step])})`;

function subjectsOf(trace: JoinTrace, steps: readonly number[]): string {
  const names = steps.slice(0, MOST_NAMES).map((step) => subjectOf(trace, step));
  return listed(steps.length > MOST_NAMES ? [...names, counted(steps.length - MOST_NAMES, 'other')] : names);
}

export const sideText =
  ({ settings }: JoinTrace) =>
  (side: number) =>
    `the ${sideName(settings, side)} side`;

/** Says which side sets the join's watermark at a position. */
export function whyWatermark(trace: JoinTrace, position = trace.steps): Why<Cause> {
  const marks = sidesAt(trace, position);
  const sides = [0, 1].filter((side) => marks[side].slowest);
  const [slow, fast] = [sides[0], 1 - sides[0]];
  const state = (side: number) =>
    marks[side].watermarkMs === -Infinity ? 'has sent nothing' : `is at ${instant(marks[side].watermarkMs)}`;
  const named = (side: number) => sideName(trace.settings, side);
  return {
    tone: 'watermark',
    title: 'Which side is the join waiting for?',
    sentence:
      sides.length > 1
        ? `Each side ${state(slow)}, so neither holds the other back.`
        : `The ${named(slow)} side ${state(slow)} and the ${named(fast)} side ${state(fast)}. The join goes by the slower.`,
    cause: { type: 'slower', sides },
    equation: [
      { value: bare(trace.watermarkAfterMs[position - 1] ?? -Infinity), label: 'watermark' },
      '=',
      { value: bare(marks[slow].watermarkMs), label: named(slow) },
      sides.length > 1 ? '=' : '<',
      { value: bare(marks[fast].watermarkMs), label: named(fast) },
    ],
  };
}

/** Who keeps a window from firing, and what would fire it. */
export function heldText(trace: JoinTrace, holders: readonly Holder[]): string {
  const name = sideText(trace);
  return `${capitalised(holdingText(holders, name))}. The window fires with ${releaseText(holders, name)}, of any key, or at the end of input.`;
}

export const sharingText = (trace: JoinTrace, window: OpenWindow) =>
  `${capitalised(subjectsOf(trace, window.sides.flat()))} share ${boundsText(trace.windowed!.settings, window)} and are waiting.`;

const heldEquation = (trace: JoinTrace, { window, holders }: CauseOf<'waiting'>) =>
  comparison(trace.windowed!, holders[0].watermarkMs, window.endMs, false);

function whyDropped(trace: JoinTrace, step: number, { side, byMs }: CauseOf<'behind'>): Words {
  const { windowed, timeMs } = trace;
  const watermarkMs = trace.watermarkBeforeMs[step];
  const subject = capitalised(subjectOf(trace, step));
  const remedy = `Another ${spoken(byMs)} of maxDelay on ${sideText(trace)(side)} would have kept it.`;
  const card = { tone: 'dropped', title: `Why was ${nameOf(trace.events, step)} dropped?` } as const;
  if (!windowed) {
    return {
      ...card,
      sentence: `${subject} is behind the watermark, ${instant(watermarkMs)}, and an interval join has no lateness. ${remedy}`,
      equation: [
        { value: bare(timeMs[step]), label: 'event time' },
        '<',
        { value: bare(watermarkMs), label: 'watermark' },
      ],
    };
  }
  const own = ownWindows(windowed, timeMs[step], step);
  const { endMs } = own.at(-1)!;
  const window =
    windowed.settings.window.type === 'session'
      ? 'it touches no open session; its own window'
      : own.length > 1
        ? `the last of its ${own.length} windows`
        : 'its window';
  return {
    ...card,
    sentence: `${subject} is dropped: ${window} closed at ${closingText(windowed, endMs)} and the watermark was already ${instant(watermarkMs)}. ${remedy}`,
    equation: comparison(windowed, watermarkMs, endMs, true),
  };
}

function splitText({ settings, events, partitionOfKey }: JoinTrace, step: number): string {
  const [left, right] = partitionOfKey.map((partitions) => partitions[events.key[step]]);
  return `Its key goes to partition ${left} on the ${sideName(settings, 0)} side and ${right} on the ${sideName(settings, 1)} side, and the join only pairs partitions of the same number.`;
}

/** Whether a match could still come, and until when. */
function prospectText(trace: JoinTrace, step: number, position: number): string {
  const {
    settings: { join },
    side,
    timeMs,
    forgottenAt,
  } = trace;
  if (isSplit(trace, step)) return splitText(trace, step);
  if (join.type === 'interval') {
    const gone = forgottenAt![step] !== NONE && forgottenAt![step] < position;
    return `It ${gone ? 'was let go when the watermark passed' : 'is held until the watermark passes'} ${instant(heldUntil(join, side[step], timeMs[step]))}.`;
  }
  const open = openWindowsOf(trace, step, position).at(-1);
  if (!open) return 'Its window has fired.';
  return `Its window has not fired, as ${holdingText(holdersAt(trace, position, open), sideText(trace))}.`;
}

function noMatchText(trace: JoinTrace, step: number, position: number, nearest?: number): string {
  const { settings, side, windowed } = trace;
  const otherSide = settings.names ? `“${sideName(settings, 1 - side[step])}”` : SIDES[1 - side[step]];
  const next = nearest === undefined ? '' : `The nearest is ${subjectOf(trace, nearest)}.`;
  if (windowed) {
    return next
      ? `No ${otherSide} event with its key shares a window with it. ${next}`
      : `No ${otherSide} event has its key.`;
  }
  const { fromMs, toMs } = matchingTimes(trace, step, position);
  return `It needs a ${otherSide} event from ${instant(fromMs)} to ${instant(toMs)}. ${next || `No ${otherSide} event has its key.`}`;
}

function missedText(trace: JoinTrace, step: number, other: number): string {
  const {
    settings: { join },
    verdict,
    events,
  } = trace;
  const [first, second] = [Math.min(step, other), Math.max(step, other)].map((each) => nameOf(events, each));
  const reason =
    verdict[other] === Verdict.dropped
      ? 'that was dropped'
      : join.type === 'interval'
        ? `${first} had been let go when ${second} came`
        : join.window.type === 'session'
          ? 'the watermark closed part of their session before the rest of it came'
          : `every window that they share had closed when ${second} came`;
  return `It would pair with ${subjectOf(trace, other)}, but ${reason}. A longer maxDelay would have kept them together.`;
}

/** Explains a step as things stand at a position: dropped, paired, waiting, or why it is alone. */
export function whyEvent(trace: JoinTrace, step: number, position = trace.steps): Why<Cause> {
  const seen = Math.max(position, step + 1);
  const cause = causeOfStep(trace, step, seen);
  const name = nameOf(trace.events, step);
  const subject = capitalised(subjectOf(trace, step));
  const title = `Why has ${name} no pair?`;
  const alone = (reason: string): Why<Cause> => ({
    tone: 'plain',
    title,
    sentence: `${subject} is alone. ${reason}`,
    cause,
  });
  switch (cause.type) {
    case 'end':
      return {
        tone: 'watermark',
        title: 'What did the end of input do?',
        sentence: 'Both sides are done, so whatever waited is emitted or let go.',
        cause,
      };
    case 'behind':
      return { ...whyDropped(trace, step, cause), cause };
    case 'partners': {
      const late = trace.verdict[step] === Verdict.late;
      return {
        tone: late ? 'late' : 'on-time',
        title: `What did ${name} pair with?`,
        sentence: `${subject} ${late ? 'came late, but ' : ''}pairs with ${subjectsOf(trace, cause.steps)}: the key is the same, and ${trace.windowed ? 'they share a window' : 'the times are within the bounds'}.`,
        cause,
      };
    }
    case 'waiting':
      return {
        tone: 'watermark',
        title,
        sentence: `${subject} is waiting with ${subjectsOf(trace, cause.window.sides[1 - trace.side[step]])} in ${boundsText(trace.windowed!.settings, cause.window)}. Its window has not fired. ${heldText(trace, cause.holders)}`,
        cause,
        equation: heldEquation(trace, cause),
      };
    case 'between':
      return alone('It falls between windows, as their step is above their size.');
    case 'no-match':
      return alone(`${noMatchText(trace, step, seen, cause.nearest)} ${prospectText(trace, step, seen)}`);
    case 'partitioning':
      return alone(`${splitText(trace, step)} Nothing reports an error.`);
    case 'missed':
      return alone(missedText(trace, step, cause.other));
  }
}

/** The events that are asked about, when no pair is waiting. A long run has too many to ask them all. */
const MOST_ASKED = 20;

/**
 * Why there is no pair, or no further one: a pair that waits for its window, or else an event that met
 * something worse than a lack of matches, or else the first that is alone.
 */
export function whyNoPair(trace: JoinTrace, position = trace.steps): Why<Cause> & { step?: number } {
  const title = pairsAt(trace, position) ? 'Why are there no more pairs?' : 'Why is there no pair?';
  const window = firstWaiting(trace, position);
  if (window) {
    const cause = { type: 'waiting', window, holders: holdersAt(trace, position, window) } as const;
    const sentence = `${sharingText(trace, window)} ${heldText(trace, cause.holders)} Waiting alone moves no watermark.`;
    return { tone: 'watermark', title, sentence, cause, equation: heldEquation(trace, cause) };
  }
  const [paired, asked] = [pairedFrom(trace), [] as (Why<Cause> & { step: number })[]];
  for (let step = 0; step < position && asked.length < MOST_ASKED; step++)
    if (isEvent(trace.events, step) && paired[step] > position)
      asked.push({ ...whyEvent(trace, step, position), title, step });
  return (
    asked.find(({ cause }) => cause!.type !== 'no-match') ??
    asked.at(0) ?? { tone: 'plain', title, sentence: 'No event is left without a pair.' }
  );
}

export function whyPair(trace: JoinTrace, pair: number): Why<Cause> {
  const {
    settings: { join },
    events,
    pairs,
    timeMs,
    windowed,
  } = trace;
  const [left, right, row] = [pairs.left[pair], pairs.right[pair], pairs.row[pair]];
  const title = `Why do ${nameOf(events, left)} and ${nameOf(events, right)} pair?`;
  const both = `${capitalised(subjectOf(trace, left))} and ${subjectOf(trace, right)} have the same key`;
  if (join.type === 'interval') {
    const apartMs = timeMs[right] - timeMs[left];
    return {
      tone: 'on-time',
      title,
      sentence: `${both}, and the second is ${seconds(Math.abs(apartMs))} ${apartMs < 0 ? 'before' : 'after'} the first. The pair came out as soon as ${nameOf(events, pairs.after[pair])} arrived.`,
      cause: { type: 'bounds' },
      equation: [
        { value: bare(join.lower), label: 'lower' },
        '≤',
        { value: bare(apartMs), label: 'apart' },
        '≤',
        { value: bare(join.upper), label: 'upper' },
      ],
    };
  }
  const { rows, settings } = windowed!;
  const [step, endMs] = [pairs.after[pair], rows.endMs[row]];
  const late = rows.timing[row] === Timing.late;
  const cause = { type: 'fired', step } as const;
  const firer = causeOf(windowed!, cause.step);
  const fired = late
    ? `${capitalised(firer)} came late and fired it, which emits all its pairs, old ones too.`
    : `It fired when ${firer} took the slower side’s watermark to ${instant(trace.watermarkAfterMs[step])}.`;
  return {
    tone: late ? 'late' : 'on-time',
    title,
    sentence: `${both} and share ${boundsText(settings, { startMs: rows.startMs[row], endMs })}. ${fired}`,
    cause,
    equation: comparison(
      windowed!,
      (late ? trace.watermarkBeforeMs : trace.watermarkAfterMs)[step],
      endMs,
      late,
    ),
  };
}
