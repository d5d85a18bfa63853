import {
  ENGINES,
  Verdict,
  admitted,
  bare,
  behindOf,
  boundsText,
  breachOf,
  closingText,
  comparison,
  lanesAt,
  latenessOf,
  leastLateness,
  moveTo,
  nameOf,
  ownWindows,
  partitionsText,
  phaseAt,
  refusesFrom,
  timekeepingOf,
  waitSettingOf,
  waitWordOf,
  type Move,
  type Span,
  type Trace,
} from '../../streaming';
import { instant, isCalendarTime, seconds, spoken } from '../../time';
import type { Why } from '../../why';
import { capitalised, counted } from '../../words';
import type { Cause } from './causes';
import { moverText } from './moves';
import { whyStep } from './step';

function remedy({ settings }: Trace, leastMs: number): string {
  const wholeMs = Math.ceil(leastMs / 1000) * 1000;
  const example = wholeMs > 300_000 ? '' : `, such as ${seconds(wholeMs)},`;
  const amount = wholeMs === leastMs ? `of ${spoken(leastMs)}` : `above ${spoken(leastMs - 1)}${example}`;
  const policy =
    settings.latePolicy === 'drop' && waitSettingOf(settings) === 'allowedLateness'
      ? ', under a policy that re-fires'
      : '';
  return `A ${waitWordOf(settings)} ${amount} would have kept it${policy}.`;
}

/** What the sentences about one event share. */
interface Arrival {
  step: number;
  name: string;
  subject: string;
  own: readonly Span[];
  /** `the watermark was only 5 s`. */
  mark(adverb: string): string;
  /** ` Rice took it that far.` */
  credit(move: Move, deed?: string): string;
}

function closedWindow({ settings }: Trace, own: readonly Span[]): string {
  const { merging, title } = ENGINES[settings.engine];
  if (settings.window.type === 'session')
    return `${merging.judges === 'before' ? `${title} judges it before merging` : 'it touches no open session'}; its own window`;
  if (settings.window.type === 'anchored') return 'no open window holds it; the one it would end';
  if (own.length > 1) return `the last of its ${own.length} windows`;
  return own.length ? 'its window' : 'it is in no window; its own time';
}

function whyDropped(trace: Trace, { step, name, subject, own, mark, credit }: Arrival): Why<Cause> {
  const { settings } = trace;
  const { epoch, title: engine } = ENGINES[settings.engine];
  const fate = settings.latePolicy === 'side-output' ? 'sent to the side output' : 'dropped';
  const title = `Why was ${name} ${fate}?`;
  const keptByMs = leastLateness(trace, step);
  if (keptByMs === Infinity) {
    const sentence = `${subject} is skipped: ${engine} ${epoch.skips}. No wait would have kept it.`;
    return { tone: 'dropped', title, sentence, cause: { type: 'before-zero' } };
  }
  const endMs =
    own.length && settings.window.type !== 'anchored' ? own.at(-1)!.endMs : trace.timeMs[step] + 1;
  const move = moveTo(trace, refusesFrom(settings, endMs), trace.task?.[step]);
  return {
    tone: 'dropped',
    title,
    sentence: `${subject} is ${fate}: ${closedWindow(trace, own)} closed at ${closingText(trace, endMs)} and ${mark('already ')}.${credit(move)} ${remedy(trace, keptByMs)}`,
    cause: { type: 'closed', move, keptByMs },
    equation: comparison(trace, trace.watermarkBeforeMs[step], endMs, true),
  };
}

/** Names the partitions that keep the watermark from starting. */
function unheardText(trace: Trace, step: number): string {
  if (trace.watermarkBeforeMs[step] > -Infinity || trace.task || trace.settings.partitions < 2) return '';
  const lanes = lanesAt(trace, step + 1);
  const unheard = lanes.flatMap((lane) =>
    lane.watermarkMs === -Infinity && !lane.idle ? lane.partition : [],
  );
  return unheard.length && unheard.length < lanes.length
    ? ` It still waits for ${partitionsText(unheard)}.`
    : '';
}

function whyCounted(trace: Trace, { step, name, subject, own, mark, credit }: Arrival): Why<Cause> {
  const { settings, joined, windows } = trace;
  const { type } = settings.window;
  const { sessionStore, title: engine } = ENGINES[settings.engine];
  const watermarkMs = trace.watermarkBeforeMs[step];
  const late = trace.verdict[step] === Verdict.late;
  const taken = joined.window.subarray(joined.from[step], joined.from[step + 1]);
  const first = taken.reduce((best, id) => (windows.endMs[id] < windows.endMs[best] ? id : best));
  const span = phaseAt(trace, first, step + 1)!;
  const { endMs } = span;
  const ended = watermarkMs >= endMs;
  const missed = type === 'anchored' ? 0 : own.length - taken.length;
  const behindMs = behindOf(admitted(trace))[step];
  const passedMs = ended ? endMs : own[0].endMs + latenessOf(settings);
  // Spark's watermark starts at 0, with nothing to credit for that.
  const move =
    late && passedMs > timekeepingOf(settings).startMs
      ? moveTo(trace, passedMs, trace.task?.[step])
      : undefined;

  const noun = type === 'session' ? 'session' : missed ? 'open window' : 'window';
  const where = `${taken.length > 1 ? `the first of its ${counted(taken.length, noun)}` : `its ${noun}`}, ${boundsText(settings, span)},`;
  const ends = type === 'session' && sessionStore.endsAtLastEvent ? 'waits one gap more, until' : 'ends at';
  const atDeadline = watermarkMs >= endMs + latenessOf(settings);
  let state = `${where} ${ends} ${instant(endMs)} and ${mark(late ? '' : 'only ')}.`;
  if (ended) state = `${where} had ended but lingers until ${closingText(trace, endMs)}, and ${mark('')}.`;
  if (missed) state += ` It missed ${counted(missed, 'window')} that had closed.`;
  if (move) state += credit(move, missed ? 'made it late' : undefined);
  if (atDeadline) state += ` ${engine} still takes an event at a session’s very deadline.`;
  state = type === 'global' ? 'the global window never ends.' : state + unheardText(trace, step);
  if (!late && behindMs > 0)
    state += ` It is out of order, ${seconds(behindMs)} behind the newest event, but that alone is not late.`;
  const equation = comparison(trace, watermarkMs, endMs, ended);
  return {
    tone: late ? 'late' : 'on-time',
    title: `Why is ${name} ${late ? 'late' : 'on time'}?`,
    sentence: `${subject} is ${late ? 'late but counted' : 'on time'}: ${state}`,
    cause:
      type === 'global'
        ? { type: 'endless' }
        : { type: 'in-time', untilMs: late ? refusesFrom(settings, endMs) : endMs, ended: move },
    equation: atDeadline ? equation?.with(1, '=') : equation,
  };
}

function whySetAside(trace: Trace, step: number, name: string): Why<Cause> {
  const { events, settings } = trace;
  const side = breachOf(trace, step)!;
  const [timeMs, arrivalMs, boundMs] = [
    events.timeMs[step],
    events.arrivalMs![step],
    settings.clockGuard![side]!,
  ];
  const [time, length] = [timeMs, arrivalMs].some(isCalendarTime) ? [instant, spoken] : [bare, bare];
  const terms = [
    { value: time(timeMs), label: 'event time' },
    { value: time(arrivalMs), label: 'arrival' },
  ];
  if (side === 'behind') terms.reverse();
  return {
    tone: 'shed',
    title: `Why was ${name} set aside?`,
    sentence: `${capitalised(name)} (${instant(timeMs)}) is ${spoken(Math.abs(timeMs - arrivalMs))} ${side === 'ahead' ? 'ahead of' : 'behind'} its own arrival, and the clock guard allows ${spoken(boundMs)}. It reaches no window and does not move the ${ENGINES[settings.engine].watermark}.`,
    cause: { type: 'guard', side },
    equation: [terms[0], '−', terms[1], '>', { value: length(boundMs), label: 'guard' }],
  };
}

/**
 * Explains any step: an event, a wait, a marker or the end of input.
 * Without `credits` it does not say what moved the watermark, which a run of only some of the events cannot know.
 */
export function whyEvent(trace: Trace, step: number, { credits = true } = {}): Why<Cause> {
  const { settings } = trace;
  const verdict = trace.verdict[step];
  if (verdict === Verdict.none) return whyStep(trace, step);
  const name = nameOf(trace.events, step);
  if (verdict === Verdict.setAside) return whySetAside(trace, step, name);
  const { watermark } = ENGINES[settings.engine];
  const [timeMs, watermarkMs] = [trace.timeMs[step], trace.watermarkBeforeMs[step]];
  const subject = `${capitalised(name)} (${settings.clock === 'processing' ? 'arrived at ' : ''}${instant(timeMs)})`;
  if (verdict === Verdict.between)
    return {
      tone: 'plain',
      title: `Why is ${name} in no window?`,
      sentence: `${subject} falls between windows, so no row counts it.`,
      cause: { type: 'between' },
    };
  const own = ownWindows(trace, timeMs, step);
  const whose = trace.task ? `partition ${trace.task[step]}’s` : 'the';
  const mark = (adverb: string) =>
    `${whose} ${watermark} ${watermarkMs === -Infinity ? 'had not started' : `was ${adverb}${instant(watermarkMs)}`}`;
  const credit = (move: Move, deed = 'took it that far') =>
    credits ? ` ${capitalised(moverText(trace, move))} ${deed}.` : '';
  const why = (verdict === Verdict.dropped ? whyDropped : whyCounted)(trace, {
    step,
    name,
    subject,
    own,
    mark,
    credit,
  });
  if (settings.window.type === 'calendar') why.sentence += ' Times are UTC.';
  if ('offset' in settings.window && own.some(({ startMs }) => startMs > timeMs))
    why.sentence += ' Before 1970 Beam rounds a window’s start up, not down.';
  return why;
}
