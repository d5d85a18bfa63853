import { instant, seconds } from '../time';
import type { Why } from '../why';
import { capitalised, counted, listed } from '../words';
import { isEvent, nameOf } from '../windows/events';
import { windowsOf } from '../windows/members';
import { NONE, Timing, Verdict } from '../windows/trace';
import { comparison, whyEvent as whyWindowed } from '../windows/why-event';
import { causeOf } from '../windows/why-window';
import { bare, boundsText } from '../windows/wording';
import { SLACK_MS, heldUntil, reachOf } from './interval';
import { pairsOf, sidesAt } from './position';
import { SIDES, sideName } from './scenario';
import type { JoinTrace } from './trace';

const MOST_NAMES = 3;

const subjectOf = ({ events, timeMs }: JoinTrace, step: number) =>
  `${nameOf(events, step)} (${instant(timeMs[step])})`;

/** Says which side sets the join's watermark at a position. */
export function whyWatermark(trace: JoinTrace, position = trace.steps): Why {
  const [left, right] = sidesAt(trace, position);
  const [slow, fast] = left.slowest ? [left, right] : [right, left];
  const state = ({ watermarkMs }: typeof left) =>
    watermarkMs === -Infinity ? 'has sent nothing' : `is at ${instant(watermarkMs)}`;
  const named = ({ side }: typeof left) => sideName(trace.settings, SIDES.indexOf(side));
  return {
    tone: 'watermark',
    title: 'Which side is the join waiting for?',
    sentence: fast.slowest
      ? `Each side ${state(slow)}, so neither holds the other back.`
      : `The ${named(slow)} side ${state(slow)} and the ${named(fast)} side ${state(fast)}. The join goes by the slower.`,
    equation: [
      { value: bare(slow.watermarkMs), label: 'watermark' },
      '= lower of',
      { value: bare(left.watermarkMs), label: named(left) },
      'and',
      { value: bare(right.watermarkMs), label: named(right) },
    ],
  };
}

/** The closest event in time with the same key on the other side, among those that have arrived. */
function nearestOther(
  { events, side, timeMs }: JoinTrace,
  step: number,
  position: number,
  aimMs: number,
): number {
  let nearest = NONE;
  for (let other = 0; other < position; other++) {
    if (!isEvent(events, other) || side[other] === side[step] || events.key[other] !== events.key[step])
      continue;
    if (nearest === NONE || Math.abs(timeMs[other] - aimMs) < Math.abs(timeMs[nearest] - aimMs))
      nearest = other;
  }
  return nearest;
}

/** Undefined if it is only that its window has not fired. */
function whyAlone(trace: JoinTrace, step: number, position: number): string | undefined {
  const { settings, events, side, timeMs, verdict, windowed, forgottenAt } = trace;
  const { join } = settings;
  const reach = join.type === 'interval' ? reachOf(join, side[step], timeMs[step]) : undefined;
  const other = nearestOther(trace, step, position, reach ? (reach.fromMs + reach.toMs) / 2 : timeMs[step]);
  const otherSide = settings.names ? `“${sideName(settings, 1 - side[step])}”` : SIDES[1 - side[step]];
  const [left, right] = trace.partitionOfKey.map((partitions) => partitions[events.key[step]]);
  if (left !== right)
    return `Its key goes to partition ${left} on the ${sideName(settings, 0)} side and ${right} on the ${sideName(settings, 1)} side, and the join only pairs partitions of the same number. Nothing reports an error.`;
  const nearest =
    other === NONE
      ? `No ${otherSide} event has its key.`
      : `The nearest is ${subjectOf(trace, other)}${verdict[other] === Verdict.dropped ? ', which was dropped' : ''}.`;
  if (join.type === 'interval') {
    const { fromMs, toMs } = reach!;
    const inReach = verdict[other] === Verdict.onTime && timeMs[other] >= fromMs && timeMs[other] <= toMs;
    const gone = forgottenAt![step] !== NONE && forgottenAt![step] < position;
    const fate = `It ${gone ? 'was let go when the watermark passed' : 'is held until the watermark passes'} ${instant(heldUntil(join, side[step], timeMs[step]))}.`;
    return `It needs a ${otherSide} event from ${instant(fromMs)} to ${instant(toMs)}. ${nearest} ${inReach ? 'The first to arrive had been let go when the second came.' : fate}`;
  }
  const { windows } = windowed!;
  const waits = windowsOf(windowed!, step).some((own) => {
    let id = own;
    while (windows.mergedInto[id] !== NONE && windows.closedAt[id] < position) id = windows.mergedInto[id];
    const last = windows.lastRow[id];
    const fired =
      last !== NONE && windowed!.rows.after[last] >= step && Math.max(windows.firedAt[id], step) < position;
    return !fired;
  });
  if (waits) return undefined;
  return `No ${otherSide} event with its key shares a window with it.${other === NONE ? '' : ` ${nearest}`}`;
}

/** Explains a step as things stand at a position: dropped, paired, or why it is alone. */
export function whyEvent(trace: JoinTrace, step: number, position = trace.steps): Why {
  const { events, pairs, side, verdict, timeMs, windowed } = trace;
  const name = nameOf(events, step);
  const subject = capitalised(subjectOf(trace, step));
  if (!isEvent(events, step))
    return {
      tone: 'watermark',
      title: 'What did the end of input do?',
      sentence: 'Both sides are done, so whatever waited is emitted or let go.',
    };
  if (windowed && (verdict[step] === Verdict.dropped || verdict[step] === Verdict.between))
    return whyWindowed(windowed, step);
  if (verdict[step] === Verdict.dropped) {
    const watermarkMs = trace.watermarkBeforeMs[step];
    return {
      tone: 'dropped',
      title: `Why was ${name} dropped?`,
      sentence: `${subject} is behind the watermark, ${instant(watermarkMs)}, and an interval join has no lateness. Another ${seconds(watermarkMs - timeMs[step] - SLACK_MS)} of maxDelay on both sides would have kept it.`,
      equation: [
        { value: bare(timeMs[step]), label: 'event time' },
        '<',
        { value: bare(watermarkMs), label: 'watermark' },
      ],
    };
  }
  const seen = Math.max(position, step + 1);
  const partners = [
    ...new Set(pairsOf(trace, step, seen).map((pair) => (side[step] ? pairs.left : pairs.right)[pair])),
  ];
  if (!partners.length) {
    const title = `Why has ${name} no pair?`;
    const reason = whyAlone(trace, step, seen);
    if (reason) return { tone: 'plain', title, sentence: `${subject} is alone. ${reason}` };
    const held = whyWatermark(trace, seen);
    return { ...held, title, sentence: `${subject} is waiting. Its window has not fired. ${held.sentence}` };
  }
  const names = partners.slice(0, MOST_NAMES).map((other) => subjectOf(trace, other));
  if (partners.length > MOST_NAMES) names.push(counted(partners.length - MOST_NAMES, 'other'));
  const late = verdict[step] === Verdict.late;
  return {
    tone: late ? 'late' : 'on-time',
    title: `What did ${name} pair with?`,
    sentence: `${subject} ${late ? 'came late, but ' : ''}pairs with ${listed(names)}: the key is the same, and ${windowed ? 'they share a window' : 'the times are within the bounds'}.`,
  };
}

export function whyPair(trace: JoinTrace, pair: number): Why {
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
  const cause = causeOf(windowed!, step);
  const fired = late
    ? `${capitalised(cause)} came late and fired it, which emits all its pairs, old ones too.`
    : `It fired when ${cause} took the slower side’s watermark to ${instant(trace.watermarkAfterMs[step])}.`;
  return {
    tone: late ? 'late' : 'on-time',
    title,
    sentence: `${both} and share ${boundsText(settings, { startMs: rows.startMs[row], endMs })}. ${fired}`,
    equation: comparison(
      windowed!,
      (late ? trace.watermarkBeforeMs : trace.watermarkAfterMs)[step],
      endMs,
      late,
    ),
  };
}
