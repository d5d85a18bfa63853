import { Step, idOf, isEvent, stepOf, type EventJson, type StepJson, type Trace } from '../../core/streaming';
import type { WindowsJson } from '../../core/windows/scenario/schema';
import { refusalText } from '../../ui/controls/refusal';
import type { Desk } from './desk.svelte';
import { reordered, withField, withStep, withoutStep } from './edits';
import { writeTime } from './steps';

const SPARE_NAMES = ['tea', 'jam', 'soup', 'figs', 'oats', 'salt', 'kale', 'nuts'];

/** The field whose time places a step across the plot. */
function timeField({ events, settings }: Trace, step: number) {
  if (isEvent(events, step)) return settings.clock === 'event' ? 'time' : 'arrival';
  return events.what![step] === Step.marker ? 'watermark' : undefined;
}

export function timeOf(trace: Trace, step: number): number {
  const arrivalMs = timeField(trace, step) === 'arrival' ? trace.events.arrivalMs?.[step] : undefined;
  return arrivalMs === undefined || Number.isNaN(arrivalMs) ? trace.events.timeMs[step] : arrivalMs;
}

/** Edits name steps by their place in the trace, which lags the scenario while a long run is under way. */
const isInStep = ({ bench: { json }, trace }: Desk) =>
  (json.stream?.count ?? 0) + (json.events?.length ?? 0) === trace.steps;

function apply(desk: Desk, json: WindowsJson, gesture?: string) {
  return (desk.problem = refusalText(desk.bench.edit(json, gesture)));
}

/** Moves a step in time, in the order of arrival, or both. The end of input stays last. */
export function move(desk: Desk, step: number, timeMs: number, wanted = step) {
  const { trace, bench } = desk;
  const field = timeField(trace, step);
  const free =
    desk.editable &&
    desk.canEdit(wanted) &&
    wanted < desk.playhead.limit &&
    trace.events.what?.[Math.max(step, wanted)] !== Step.end;
  const to = free ? wanted : step;
  const same = timeMs === timeOf(trace, step) || !field;
  if (!desk.canEdit(step) || !isInStep(desk) || (same && to === step)) return;
  const timed = same ? bench.json : withField(bench.json, step, field, writeTime(timeMs));
  if (!apply(desk, to === step ? timed : reordered(timed, step, to), 'move'))
    desk.pick({ type: 'step', index: to });
}

export const shift = (desk: Desk, step: number, byMs: number) =>
  move(desk, step, timeOf(desk.trace, step) + byMs);

export const reorder = (desk: Desk, step: number, by: number) =>
  move(desk, step, timeOf(desk.trace, step), step + by);

export function remove(desk: Desk, step: number) {
  if (
    desk.editable &&
    desk.canEdit(step) &&
    isInStep(desk) &&
    !apply(desk, withoutStep(desk.bench.json, step))
  )
    desk.pick({ type: 'step', index: Math.min(step, desk.position - 1) });
}

export function freeId({ events }: Trace, name: string): string {
  let id = name;
  for (let copy = 2; stepOf(events, id) >= 0; copy++) id = `${name}-${copy}`;
  return id;
}

/** An event like the one in focus, with a name of its own. */
export function draft(desk: Desk, timeMs: number): EventJson {
  const { events, steps, settings } = desk.trace;
  const like = Math.max(0, desk.focused('step'));
  return {
    id: freeId(desk.trace, SPARE_NAMES.find((name) => stepOf(events, name) < 0) ?? `e${steps}`),
    key: desk.key ?? events.keys[events.key[like]] ?? 'till',
    time: writeTime(timeMs),
    ...(settings.partitions > 1 && { partition: events.partition?.[like] ?? 0 }),
    ...(settings.aggregate !== 'count' && { value: 1 }),
  };
}

/** Sends an event to the topic if there is one, or else puts it in the scenario. Gives the refusal, if any. */
export async function add(desk: Desk, step: StepJson, at?: number): Promise<string | undefined> {
  if (desk.view.topic && 'time' in step) {
    desk.playhead.seek(Infinity);
    return desk.feed ? desk.feed.send([step]) : 'The topic is still being opened. Try again in a moment.';
  }
  const refusal = refusalText(desk.bench.edit(withStep(desk.bench.json, step, at)));
  if (refusal) return refusal;
  const { events, steps } = desk.trace;
  const index = Math.min(at ?? steps, steps - 1);
  desk.pick({ type: 'step', index: idOf(events, index) === step.id ? index : index - 1 });
  return undefined;
}
