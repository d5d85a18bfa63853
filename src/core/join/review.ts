import { finish, type Finding } from '../kind';
import { quoted } from '../schema';
import { instant, spoken, writeDuration } from '../time';
import { capitalised, counted, listed } from '../words';
import { percentile } from '../columns';
import { Verdict, delaysOf, eventSteps, nameOf, roundedUp, spanOf } from '../streaming';
import { reviewClocks, type Listed } from '../windows/review/clocks';
import { reviewShape } from '../windows/review/shape';
import { splitKeys, streamOf, totalsOf } from './position';
import { runJoin } from './run';
import { SIDES, type JoinSettings, type Producer } from './scenario';
import type { JoinTrace } from './trace';
import { firstWaiting, holdersAt } from './waiting';
import { heldText, sharingText, sideText } from './why';

export const producerText = ({ partitions, partitioner }: Producer) =>
  `${counted(partitions, 'partition')} by ${partitioner}`;

export const joinSpanOf = ({ join }: JoinSettings) =>
  join.type === 'window' ? spanOf(join.window) : Math.max(join.upper - join.lower, 1000);

export const p99DelayOf = (trace: JoinTrace, side: number) =>
  percentile(delaysOf(streamOf(trace), side), 0.99);

function mismatch(trace: JoinTrace): Finding | undefined {
  const { left, right } = trace.settings.partitioning ?? {};
  if (!left || !right) return undefined;
  if (
    left.partitions === right.partitions &&
    (left.partitioner === right.partitioner || left.partitions === 1)
  )
    return undefined;
  const split = splitKeys(trace);
  const [onLeft, onRight] = trace.partitionOfKey.map((partitions) => partitions[split[0]]);
  const harm = split.length
    ? `${counted(split.length, 'key')} can never pair: ${quoted(trace.events.keys[split[0]])} is in partition ${onLeft} on the left and ${onRight} on the right.`
    : 'No key of this run is split yet, but others will be.';
  return {
    fault: 'mismatched-partitioning',
    title: 'The sides are partitioned differently',
    evidence: `The left has ${producerText(left)} and the right ${producerText(right)}. ${harm}`,
    fix: `Give the right topic ${producerText(left)} too, or repartition one side by key before the join.`,
    edit: [{ path: ['partitioning', 'right'], value: left }],
    path: ['partitioning'],
  };
}

/** Each side's newest event time, and how far behind its own side's newest its worst dropped event was. */
function measuresOf({ events, side, timeMs, verdict }: JoinTrace) {
  const [newestMs, droppedBehindMs] = [
    [-Infinity, -Infinity],
    [0, 0],
  ];
  for (const step of eventSteps(events)) {
    const own = side[step];
    newestMs[own] = Math.max(newestMs[own], timeMs[step]);
    if (verdict[step] === Verdict.dropped)
      droppedBehindMs[own] = Math.max(droppedBehindMs[own], newestMs[own] - timeMs[step]);
  }
  return { newestMs, droppedBehindMs };
}

function silentDrop(trace: JoinTrace): Finding | undefined {
  const { dropped } = totalsOf(trace);
  if (!dropped || trace.settings.allowedLateness) return undefined;
  const raises = measuresOf(trace).droppedBehindMs.flatMap((ms, side) =>
    ms ? { side, ms: roundedUp(ms) } : [],
  );
  const words = raises.map(({ side, ms }) => `to ${spoken(ms)} on ${sideText(trace)(side)}`);
  return {
    fault: 'silent-drop',
    title: 'Late events vanish without a trace',
    evidence: `With no lateness, ${counted(dropped, 'event was', 'events were')} dropped with whatever they would have matched, first ${nameOf(trace.events, trace.verdict.indexOf(Verdict.dropped))}.`,
    fix: `Raise maxDelay ${listed(words)}${trace.windowed ? ', or allow some lateness' : ''}. Count what is still too late.`,
    edit: raises.map(({ side, ms }) => ({ path: ['maxDelay', SIDES[side]], value: writeDuration(ms) })),
    path: ['maxDelay'],
  };
}

function shortDelay(trace: JoinTrace, side: number): Finding | undefined {
  const name = SIDES[side];
  const [waitMs, p99Ms] = [trace.settings.maxDelay[name], p99DelayOf(trace, side)];
  if (waitMs >= p99Ms) return undefined;
  return {
    fault: 'short-max-delay',
    title: `${capitalised(name)} maxDelay is below the measured delay`,
    evidence: `It is ${spoken(waitMs)}, but that side’s p99 event is ${spoken(p99Ms)} behind the newest before it.`,
    fix: `Raise it to ${spoken(p99Ms)}.`,
    edit: [{ path: ['maxDelay', name], value: writeDuration(p99Ms) }],
    path: ['maxDelay', name],
  };
}

/** A side that has sent nothing, or that is over a window behind the other while a pair waits for it. */
function silentSide(trace: JoinTrace): Finding | undefined {
  const { events } = totalsOf(trace);
  const { newestMs } = measuresOf(trace);
  const slow = newestMs[0] < newestMs[1] ? 0 : 1;
  const [slowMs, fastMs] = [newestMs[slow], newestMs[1 - slow]];
  if (events < 2 || fastMs - slowMs <= joinSpanOf(trace.settings)) return undefined;
  const window = firstWaiting(trace);
  const holders = window && holdersAt(trace, trace.steps, window);
  if (slowMs > -Infinity && !(holders?.length === 1 && holders[0].lane === slow)) return undefined;

  const name = sideText(trace);
  const ended = trace.watermarkAfterMs.at(-1) === Infinity;
  const heartbeat = {
    label: 'heartbeat',
    key: unusedKey(trace),
    side: SIDES[slow],
    time: writeDuration(fastMs),
  };
  const last = ended ? [heartbeat, { end: true }] : [heartbeat];
  return {
    fault: 'idle-partition',
    title: 'A silent side holds the join still',
    evidence: window
      ? `${sharingText(trace, window)} ${heldText(trace, holders!)} Meanwhile ${name(1 - slow)} has reached ${instant(fastMs)}.`
      : `${capitalised(name(slow))} sent nothing while the other sent ${counted(events, 'event')}, ${ended ? 'which were held until the end of input' : 'all still held'}.`,
    fix: `Have ${name(slow)} send a heartbeat, here at ${instant(fastMs)}: an event whose key matches nothing. In Flink, an idle timeout on its source does the same.`,
    edit: last.map((value, place) => ({ path: ['events', trace.steps - Number(ended) + place], value })),
    path: ['events'],
  };
}

function unusedKey({ events }: JoinTrace): string {
  let key = 'heartbeat';
  for (let number = 2; events.keys.includes(key); number++) key = `heartbeat ${number}`;
  return key;
}

export function reviewOf(whole: JoinTrace, json: object = {}): Finding[] {
  const { settings, events, windowed } = whole;
  const clocks = reviewClocks(events, joinSpanOf(settings), json as Listed);
  // One time from next year would make the advice "wait a year", so it is measured on a run without such times.
  const trace = clocks.sound === events ? whole : finish(runJoin({ settings, events: clocks.sound }));
  return [
    ...clocks.findings,
    silentDrop(trace),
    ...(windowed ? reviewShape(windowed) : []).map((finding) => ({
      ...finding,
      edit: finding.edit!.map((change) => ({ ...change, path: ['join', ...change.path] })),
      path: ['join', ...finding.path!],
    })),
    mismatch(whole),
    shortDelay(trace, 0),
    shortDelay(trace, 1),
    silentSide(trace),
  ].filter((finding) => finding !== undefined);
}
