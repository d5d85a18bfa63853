import { instant, isCalendarTime, seconds, spoken } from '../time';
import type { Why } from '../why';
import { capitalised, counted } from '../words';
import { ownWindows } from './assigners';
import { ENGINES, latenessOf } from './engines';
import { Step, nameOf, type Span } from './events';
import { phaseAt, watermarkAt } from './position';
import { Verdict, type Trace } from './trace';
import { leastLateness } from './waiting';
import { behindOf } from './watermarks';
import { bare, boundsText } from './wording';

/** The watermark against a window's end, with or without the lateness on top. */
export function comparison(
  { settings }: Trace,
  watermarkMs: number,
  endMs: number,
  lingers: boolean,
): Why['equation'] {
  const words = ENGINES[settings.engine];
  const latenessMs = lingers && !words.batched ? latenessOf(settings) : undefined;
  return [
    { value: bare(watermarkMs), label: words.watermark },
    watermarkMs >= endMs + (latenessMs ?? 0) ? '≥' : '<',
    { value: bare(endMs), label: 'window end' },
    ...(latenessMs === undefined
      ? []
      : [
          '+',
          { value: isCalendarTime(endMs) ? spoken(latenessMs) : bare(latenessMs), label: words.lateness },
        ]),
  ];
}

/** `120 + 5 = 125 s`, or just the end when windows do not linger. */
export function closingText({ settings }: Trace, endMs: number): string {
  const latenessMs = latenessOf(settings);
  const sum = latenessMs && !isCalendarTime(endMs) ? `${bare(endMs)} + ${bare(latenessMs)} = ` : '';
  return sum + instant(endMs + latenessMs);
}

function remedy(trace: Trace, step: number): string {
  const { settings } = trace;
  const { batched, lateness } = ENGINES[settings.engine];
  const leastMs = leastLateness(trace, step);
  if (leastMs === Infinity) return 'No wait would have kept it.';
  const wholeMs = Math.ceil(leastMs / 1000) * 1000;
  const example = wholeMs > 300_000 ? '' : `, such as ${seconds(wholeMs)},`;
  const amount = wholeMs === leastMs ? `of ${spoken(leastMs)}` : `above ${spoken(leastMs - 1)}${example}`;
  const policy = settings.latePolicy === 'drop' && !batched ? ', under a policy that re-fires' : '';
  return `A ${batched ? 'maxDelay' : lateness} ${amount} would have kept it${policy}.`;
}

function whyStep(trace: Trace, step: number): Why {
  const { settings, events } = trace;
  const { title, watermark, followsEvents } = ENGINES[settings.engine];
  const [fromMs, toMs] = [watermarkAt(trace, step), watermarkAt(trace, step + 1)];
  const moved = `The ${watermark} ${toMs > fromMs ? 'rose to' : 'stayed at'} ${instant(toMs)}`;
  const card = (subject: string, sentence: string): Why => ({
    tone: 'watermark',
    title: `What did ${subject} do?`,
    sentence,
  });
  const timeMs = events.timeMs[step];
  if (events.what![step] === Step.wait)
    return card(
      'waiting',
      `${spoken(timeMs)} of processing time passed. ${moved}${toMs > fromMs ? '' : ', so nothing closed'}.`,
    );
  if (events.what![step] === Step.marker) {
    const read = settings.watermark.type === 'punctuated';
    return card(
      'the marker',
      `${read ? `It promises nothing more before ${instant(timeMs)}` : 'Only a punctuated watermark reads markers'}. ${moved}.`,
    );
  }
  if (followsEvents)
    return card(
      'the end of input',
      `Nothing: ${title} moves time only with events, so open windows stay open.`,
    );
  return card('the end of input', 'No more events can come, so every open window fires and closes.');
}

/** What the sentences about one event share. */
interface Arrival {
  step: number;
  name: string;
  subject: string;
  own: Span[];
  /** `the watermark was only 5 s`. */
  mark(adverb: string): string;
}

function closedWindow({ settings }: Trace, own: Span[]): string {
  const { judgesBeforeMerging, title } = ENGINES[settings.engine];
  if (settings.window.type === 'session')
    return `${judgesBeforeMerging ? `${title} judges it before merging` : 'it touches no open session'}; its own window`;
  if (settings.window.type === 'anchored') return 'no open window holds it; the one it would end';
  if (own.length > 1) return `the last of its ${own.length} windows`;
  return own.length ? 'its window' : 'it is in no window; its own time';
}

function whyDropped(trace: Trace, { step, name, subject, own, mark }: Arrival): Why {
  const { settings } = trace;
  const { stores, title: engine } = ENGINES[settings.engine];
  const timeMs = trace.timeMs[step];
  const fate = settings.latePolicy === 'side-output' ? 'sent to the side output' : 'dropped';
  const title = `Why was ${name} ${fate}?`;
  if (stores && timeMs < 0)
    return { tone: 'dropped', title, sentence: `${subject} is skipped: ${engine} takes no time before 0.` };
  const endMs = own.length && settings.window.type !== 'anchored' ? own.at(-1)!.endMs : timeMs + 1;
  return {
    tone: 'dropped',
    title,
    sentence: `${subject} is ${fate}: ${closedWindow(trace, own)} closed at ${closingText(trace, endMs)} and ${mark('already ')}. ${remedy(trace, step)}`,
    equation: comparison(trace, trace.watermarkBeforeMs[step], endMs, true),
  };
}

function whyCounted(trace: Trace, { step, name, subject, own, mark }: Arrival): Why {
  const { settings, joined, windows } = trace;
  const { type } = settings.window;
  const watermarkMs = trace.watermarkBeforeMs[step];
  const late = trace.verdict[step] === Verdict.late;
  const taken = joined.window.subarray(joined.from[step], joined.from[step + 1]);
  const first = taken.reduce((best, id) => (windows.endMs[id] < windows.endMs[best] ? id : best));
  const span = phaseAt(trace, first, step + 1)!;
  const ended = watermarkMs >= span.endMs;
  const missed = type === 'anchored' ? 0 : own.length - taken.length;
  const behindMs = behindOf(trace.events)[step];

  const noun = type === 'session' ? 'session' : missed ? 'open window' : 'window';
  const where = `${taken.length > 1 ? `the first of its ${counted(taken.length, noun)}` : `its ${noun}`}, ${boundsText(settings, span)},`;
  const ends =
    type === 'session' && ENGINES[settings.engine].stores ? 'waits one gap more, until' : 'ends at';
  let state = `${where} ${ends} ${instant(span.endMs)} and ${mark(late ? '' : 'only ')}.`;
  if (ended)
    state = `${where} had ended but lingers until ${closingText(trace, span.endMs)}, and ${mark('')}.`;
  if (type === 'global') state = 'the global window never ends.';
  if (missed) state += ` It missed ${counted(missed, 'window')} that had closed.`;
  if (!late && behindMs > 0)
    state += ` It is out of order, ${seconds(behindMs)} behind the newest event, but that alone is not late.`;
  return {
    tone: late ? 'late' : 'on-time',
    title: `Why is ${name} ${late ? 'late' : 'on time'}?`,
    sentence: `${subject} is ${late ? 'late but counted' : 'on time'}: ${state}`,
    equation: comparison(trace, watermarkMs, span.endMs, ended),
  };
}

/** Explains any step: an event, a wait, a marker or the end of input. */
export function whyEvent(trace: Trace, step: number): Why {
  const { settings } = trace;
  const verdict = trace.verdict[step];
  if (verdict === Verdict.none) return whyStep(trace, step);
  const { watermark, roundsUp } = ENGINES[settings.engine];
  const [timeMs, watermarkMs] = [trace.timeMs[step], trace.watermarkBeforeMs[step]];
  const name = nameOf(trace.events, step);
  const subject = `${capitalised(name)} (${settings.clock === 'processing' ? 'arrived at ' : ''}${instant(timeMs)})`;
  if (verdict === Verdict.between)
    return {
      tone: 'plain',
      title: `Why is ${name} in no window?`,
      sentence: `${subject} falls between windows, so no row counts it.`,
    };
  const own = ownWindows(trace, timeMs, step);
  const mark = (adverb: string) =>
    `the ${watermark} ${watermarkMs === -Infinity ? 'had not started' : `was ${adverb}${instant(watermarkMs)}`}`;
  const why = (verdict === Verdict.dropped ? whyDropped : whyCounted)(trace, {
    step,
    name,
    subject,
    own,
    mark,
  });
  if (settings.window.type === 'calendar') why.sentence += ' Times are UTC.';
  if (roundsUp && 'offset' in settings.window && own.some(({ startMs }) => startMs > timeMs))
    why.sentence += ' Before 1970 Beam rounds a window’s start up, not down.';
  return why;
}
