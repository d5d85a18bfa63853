import { instant } from '../time';
import type { Why } from '../why';
import { capitalised, counted, listed } from '../words';
import { ENGINES, emitOf } from './engines';
import { Step, nameOf } from './events';
import { membersOf } from './members';
import { lanesAt, phaseAt, watermarkAt } from './position';
import { cadenceOf } from './run/trigger';
import { Change, NONE, Timing, type Trace } from './trace';
import { closingText, comparison } from './why-event';
import { boundsText } from './wording';

const STEP_NAMES = { [Step.wait]: 'a wait', [Step.marker]: 'a marker', [Step.end]: 'the end of input' };

/** `bread`, `a wait`, `the end of input`. */
export const causeOf = ({ events }: Pick<Trace, 'events'>, step: number): string =>
  STEP_NAMES[events.what?.[step] as 1 | 2 | 3] ?? nameOf(events, step);

function holder(trace: Trace, position: number, endMs: number): string {
  if (trace.settings.partitions < 2) return '';
  const lanes = lanesAt(trace, position);
  const behind = lanes.filter(({ idle, watermarkMs }) => !idle && watermarkMs < endMs);
  const slowest = behind.find((lane) => lane.slowest);
  if (lanes.length < 2 || !slowest) return '';
  const state =
    slowest.watermarkMs === -Infinity
      ? 'has no watermark yet'
      : `has only reached ${instant(slowest.watermarkMs)}`;
  const others =
    behind.length > 1 ? `, and ${counted(behind.length - 1, 'other is', 'others are')} short too` : '';
  return ` Partition ${slowest.partition} holds it open: it ${state}${others}.`;
}

/** Explains a window as it stands at a position. */
export function whyWindow(trace: Trace, id: number, position = trace.steps): Why {
  const { settings, windows } = trace;
  const { watermark } = ENGINES[settings.engine];
  const phase = phaseAt(trace, id, position);
  if (!phase)
    return {
      tone: 'plain',
      title: 'Why is this window not open?',
      sentence: 'Its first event has not arrived yet.',
    };
  const { state, endMs, step } = phase;
  const bounds = boundsText(settings, phase);
  const holds = counted(membersOf(trace, id, position).length, 'event');
  const nowMs = watermarkAt(trace, state === 'closed' ? step + 1 : position);
  const now = nowMs === -Infinity ? 'has not started' : `is at ${instant(nowMs)}`;
  const equation = comparison(trace, nowMs, endMs, state !== 'filling');
  if (state === 'merged') {
    const into = boundsText(settings, phaseAt(trace, windows.mergedInto[id], step + 1)!);
    const sentence = `${capitalised(causeOf(trace, step))} came within the gap of two sessions, which became ${into}.`;
    return { tone: 'plain', title: `Why did ${bounds} merge?`, sentence };
  }
  if (state === 'closed') {
    const sentence = `It closed at ${closingText(trace, endMs)} with ${holds}, when ${causeOf(trace, step)} took the ${watermark} to ${instant(nowMs)}.`;
    return { tone: 'plain', title: `Why is ${bounds} closed?`, sentence, equation };
  }
  if (state === 'lingering') {
    const closesMs = endMs + settings.allowedLateness;
    const sentence = `It has ended and holds ${holds}, but takes late ones until ${closingText(trace, endMs)}. The ${watermark} ${now}.${holder(trace, position, closesMs)}`;
    return { tone: 'late', title: `Why is ${bounds} still open?`, sentence, equation };
  }
  if (endMs === Infinity) {
    const sentence = `It holds ${holds} and has no end, so only its trigger or the end of input emits a row.`;
    return { tone: 'watermark', title: 'Why is the global window open?', sentence };
  }
  const sentence = `It holds ${holds} and waits for the ${watermark} to reach ${instant(endMs)}. The ${watermark} ${now}.${holder(trace, position, endMs)}`;
  return {
    tone: 'watermark',
    title: `Why has ${bounds} not ${emitOf(settings) ? 'ended' : 'fired'}?`,
    sentence,
    equation,
  };
}

/** `2 events`, or `a sum of 14 over 2 events`. */
function contents({ rows, settings: { aggregate } }: Trace, row: number): string {
  const events = counted(rows.count[row], 'event');
  const value = Number.isNaN(rows.value[row]) ? 'nothing' : +rows.value[row].toPrecision(10);
  return aggregate === 'count' ? events : `a ${aggregate} of ${value} over ${events}`;
}

export function whyRow(trace: Trace, row: number): Why {
  const { settings, rows } = trace;
  const { watermark, batched, title: engine } = ENGINES[settings.engine];
  const [step, endMs, change, previous] = [
    rows.after[row],
    rows.endMs[row],
    rows.change[row],
    rows.previous[row],
  ];
  const bounds = boundsText(settings, { startMs: rows.startMs[row], endMs });
  const cause = capitalised(causeOf(trace, step));
  if (change === Change.retraction) {
    const sentence = `A newer row replaces the one with ${contents(trace, row)}. Taking that back first keeps a running sum right.`;
    return { tone: 'late', title: `Why was ${bounds} retracted?`, sentence };
  }
  if (change === Change.tombstone) {
    const sentence = `${cause} joined this session. ${engine} stores a session under its bounds, so it deletes the old one first.`;
    return { tone: 'plain', title: `Why was ${bounds} deleted?`, sentence };
  }
  const emit = emitOf(settings);
  const cadence = cadenceOf(settings);
  const before = previous === NONE ? [] : [`the row before had ${contents(trace, previous)}`];
  const news = `${listed([`This row has ${contents(trace, row)}`, ...before])}.${settings.panes === 'discarding' ? ' It leaves out events already sent.' : ''}`;
  const title = `Why did ${bounds} ${change === Change.update ? 'emit again' : 'emit'}?`;
  if (rows.timing[row] === Timing.onTime) {
    const nowMs = trace.watermarkAfterMs[step];
    const edge = emit ? `its close at ${closingText(trace, endMs)}` : `its end at ${instant(endMs)}`;
    const sentence = `${cause} took the ${watermark} to ${instant(nowMs)}, which reaches ${edge}. ${news}`;
    const equation =
      emit && settings.window.type === 'anchored' ? undefined : comparison(trace, nowMs, endMs, !!emit);
    return { tone: 'on-time', title, sentence, equation };
  }
  if (rows.timing[row] === Timing.late) {
    const sentence = `${cause} came after the window’s end but before it closed. ${news}`;
    return {
      tone: 'late',
      title,
      sentence,
      equation: comparison(trace, trace.watermarkBeforeMs[step], endMs, true),
    };
  }
  const reason = !cadence
    ? `${batched ? 'A batch' : cause} changed the window, and every change is a row`
    : cadence.events
      ? `${cause} made it ${counted(cadence.events, 'new event')}, which sets off the trigger`
      : `The trigger’s ${instant(cadence.intervalMs)} timer rang and the window had changed`;
  return { tone: 'plain', title, sentence: `${reason}. ${news}` };
}
