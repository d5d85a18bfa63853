import type { Finding } from '../kind';
import { quoted } from '../schema';
import { spoken } from '../time';
import { capitalised, counted } from '../words';
import { nameOf } from '../windows/events';
import { delaysOf, percentile, spanOf } from '../windows/measures';
import { reviewShape } from '../windows/review-shape';
import { reviewClocks, type Listed } from '../windows/review-clocks';
import { Verdict } from '../windows/trace';
import { splitKeys, streamOf, totalsOf } from './position';
import { SIDES, type JoinSettings, type Producer } from './scenario';
import type { JoinTrace } from './trace';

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
    fix: 'Give both topics the same number of partitions and the same partitioner, or repartition one by key before the join.',
    path: ['partitioning'],
  };
}

function silentDrop(trace: JoinTrace): Finding | undefined {
  const { dropped } = totalsOf(trace);
  if (!dropped || trace.settings.allowedLateness) return undefined;
  return {
    fault: 'silent-drop',
    title: 'Late events vanish without a trace',
    evidence: `With no lateness, ${counted(dropped, 'event was', 'events were')} dropped with whatever they would have matched, first ${nameOf(trace.events, trace.verdict.indexOf(Verdict.dropped))}.`,
    fix: `Raise the slower side’s maxDelay${trace.windowed ? ' or allow some lateness' : ''}, and count what is still too late.`,
    path: [trace.windowed ? 'allowedLateness' : 'maxDelay'],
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
    path: ['maxDelay', name],
  };
}

function silentSide(trace: JoinTrace): Finding | undefined {
  const { left, right, events } = totalsOf(trace);
  if (events < 2 || (left && right)) return undefined;
  return {
    fault: 'idle-partition',
    title: 'A silent side holds the join still',
    evidence: `The ${left ? 'right' : 'left'} side sent nothing while the other sent ${counted(events, 'event')}, all still held.`,
    fix: 'Have that side’s producer send heartbeats, or mark its source idle after a timeout.',
    path: ['events'],
  };
}

export const reviewOf = (trace: JoinTrace, json: object = {}): Finding[] =>
  [
    silentDrop(trace),
    ...(trace.windowed ? reviewShape(trace.windowed) : []).map((finding) => ({
      ...finding,
      edit: finding.edit!.map((change) => ({ ...change, path: ['join', ...change.path] })),
      path: ['join', ...finding.path!],
    })),
    mismatch(trace),
    ...reviewClocks(trace.events, joinSpanOf(trace.settings), json as Listed).findings,
    shortDelay(trace, 0),
    shortDelay(trace, 1),
    silentSide(trace),
  ].filter((finding) => finding !== undefined);
