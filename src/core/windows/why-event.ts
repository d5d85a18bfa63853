import { instant, isCalendarTime, seconds, spoken } from '../time';
import type { Why } from '../why';
import { capitalised, counted } from '../words';
import { ownWindows } from './assigners';
import { ENGINES, latenessOf } from './engines';
import { Step, nameOf } from './events';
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
  const amount =
    wholeMs === leastMs
      ? `of ${seconds(leastMs)}`
      : `above ${seconds(leastMs - 1)}, such as ${seconds(wholeMs)},`;
  const policy = settings.latePolicy === 'drop' ? ', under a policy that re-fires' : '';
  return `A ${batched ? 'maxDelay' : lateness} ${amount} would have kept it${policy}.`;
}

function whyStep(trace: Trace, step: number): Why {
  const { settings, events } = trace;
  const { title, watermark, followsEvents } = ENGINES[settings.engine];
  const [fromMs, toMs] = [watermarkAt(trace, step), watermarkAt(trace, step + 1)];
  const moved = `The ${watermark} ${toMs > fromMs ? `rose from ${instant(fromMs)} to` : 'stayed at'} ${instant(toMs)}`;
  const [subject, sentence] = {
    [Step.wait]: [
      'waiting',
      `${spoken(events.timeMs[step])} of processing time passed. ${moved}${toMs > fromMs ? '' : ', so nothing closed'}.`,
    ],
    [Step.marker]: [
      'the marker',
      `${settings.watermark.type === 'punctuated' ? `It promises nothing more before ${instant(events.timeMs[step])}` : 'Only a punctuated watermark reads markers'}. ${moved}.`,
    ],
    [Step.end]: [
      'the end of input',
      followsEvents
        ? `Nothing: ${title} moves time only with events, so open windows stay open.`
        : 'No more events can come, so every open window fires and closes.',
    ],
  }[events.what![step] as 1 | 2 | 3];
  return { tone: 'watermark', title: `What did ${subject} do?`, sentence };
}

/** Explains any step: an event, a wait, a marker or the end of input. */
export function whyEvent(trace: Trace, step: number): Why {
  const { settings, events, joined } = trace;
  const verdict = trace.verdict[step];
  if (verdict === Verdict.none) return whyStep(trace, step);
  const engine = ENGINES[settings.engine];
  const name = nameOf(events, step);
  const timeMs = trace.timeMs[step];
  const watermarkMs = trace.watermarkBeforeMs[step];
  const subject = `${capitalised(name)} (${settings.clock === 'processing' ? 'arrived at ' : ''}${instant(timeMs)})`;
  const mark = `the ${engine.watermark} ${watermarkMs === -Infinity ? 'had not started' : `was ${verdict === Verdict.onTime ? 'only' : 'already'} ${instant(watermarkMs)}`}`;
  const own = ownWindows(trace, timeMs, step);
  const taken = joined.window.subarray(joined.from[step], joined.from[step + 1]);
  const { type } = settings.window;
  const oddity =
    engine.roundsUp && own.some(({ startMs }) => startMs > timeMs) && type !== 'given'
      ? ' Before 1970 Beam rounds a window’s start up, not down.'
      : '';

  if (verdict === Verdict.between)
    return {
      tone: 'plain',
      title: `Why is ${name} in no window?`,
      sentence: `${subject} falls between windows, so no row counts it.`,
    };

  if (verdict === Verdict.dropped) {
    const fate = settings.latePolicy === 'side-output' ? 'sent to the side output' : 'dropped';
    const title = `Why was ${name} ${fate}?`;
    if (engine.stores && timeMs < 0)
      return {
        tone: 'dropped',
        title,
        sentence: `${subject} is skipped: ${engine.title} takes no time before 0.`,
      };
    const endMs = own.length && type !== 'anchored' ? own.at(-1)!.endMs : timeMs + 1;
    const which =
      type === 'session'
        ? `${engine.judgesBeforeMerging ? `${engine.title} judges it before merging;` : 'it touches no open session;'} its own window`
        : type === 'anchored'
          ? 'no open window holds it; the one it would end'
          : own.length > 1
            ? `the last of its ${own.length} windows`
            : own.length
              ? 'its window'
              : 'it is in no window; its own time';
    return {
      tone: 'dropped',
      title,
      sentence: `${subject} is ${fate}: ${which} closed at ${closingText(trace, endMs)} and ${mark}. ${remedy(trace, step)}${oddity}`,
      equation: comparison(trace, watermarkMs, endMs, true),
    };
  }

  const first = taken.reduce((best, id) => (trace.windows.endMs[id] < trace.windows.endMs[best] ? id : best));
  const span = phaseAt(trace, first, step + 1)!;
  const ended = watermarkMs >= span.endMs;
  const missed = type === 'anchored' ? 0 : own.length - taken.length;
  const where = `${taken.length > 1 ? `the first of its ${counted(taken.length, 'window')}` : type === 'session' ? 'its session' : 'its window'}, ${boundsText(settings, span)},`;
  const behindMs = behindOf(events)[step];
  const state =
    span.endMs === Infinity
      ? 'the global window never ends'
      : ended
        ? `${where} had ended but lingers until ${closingText(trace, span.endMs)}, and ${mark.replace('already ', '')}`
        : `${where} ends at ${instant(span.endMs)} and ${missed ? mark.replace('already ', '') : mark}`;
  const late = verdict === Verdict.late;
  const aside = missed
    ? ` It missed ${counted(missed, 'window')} that had closed.`
    : !late && behindMs > 0
      ? ` It is out of order, ${seconds(behindMs)} behind the newest event, but that alone is not late.`
      : '';
  return {
    tone: late ? 'late' : 'on-time',
    title: `Why is ${name} ${late ? 'late' : 'on time'}?`,
    sentence: `${subject} is ${late ? 'late but counted' : 'on time'}: ${state}.${aside}${oddity}`,
    equation: comparison(trace, watermarkMs, span.endMs, ended),
  };
}
