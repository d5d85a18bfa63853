import { extent, nice, range, rollup } from 'd3-array';
import type { Projection, Step } from '../../core/contract/scenario';
import type { ContractTrace } from '../../core/contract/trace';
import { placementOf } from '../../core/contract/why';
import { bucketOf, filedAtMs } from '../../core/contract/winners';
import type { Extent } from '../../ui/plot/steady-range';

/** A column of the plot: a projection, or a source that has none. */
export interface Track {
  id: string;
  source: number;
  projection?: number;
  rule?: Projection;
}

export function tracksOf({ sources, projections }: ContractTrace): Track[] {
  return sources.flatMap(({ id }, source): Track[] => {
    const own = projections.flatMap((rule, projection) =>
      rule.source === source ? { id: rule.id, source, projection, rule } : [],
    );
    return own.length > 0 ? own : [{ id, source }];
  });
}

export const byEventTime = ({ rule }: Track) => rule?.timeMode !== 'ingestion_time';

/** Where a step lies across a track, if it has a place there. */
export function acrossMs(track: Track, step: Step): number | undefined {
  if (step.source !== track.source || step.op === 'prove') return undefined;
  if (step.op === 'query') return byEventTime(track) ? step.fromMs : undefined;
  return track.rule ? filedAtMs(track.rule, step) : step.timeMs;
}

const BARE_MARGIN_MS = 1000;

function covering([fromMs, toMs]: Extent, bucketMs?: number): Extent {
  if (bucketMs)
    return [Math.floor(fromMs / bucketMs) * bucketMs, (Math.floor(toMs / bucketMs) + 1) * bucketMs];
  const marginMs = (toMs - fromMs) / 5 || BARE_MARGIN_MS;
  return nice(fromMs < 0 ? fromMs - marginMs : Math.max(0, fromMs - marginMs), toMs + marginMs, 5);
}

/** The times that a track must show for some steps. */
export function spanOf({ sources }: ContractTrace, track: Track, steps: readonly Step[]): Extent {
  const boundaryMs = byEventTime(track) ? sources[track.source].boundaryMs : undefined;
  const [fromMs = 0, toMs = 0] = extent(
    [boundaryMs, ...steps.map((step) => acrossMs(track, step))],
    (ms) => ms,
  );
  return covering([fromMs, toMs], track.rule?.bucketMs);
}

/** The starts of the buckets in a span, or none if there are too many to draw. */
export function bucketsIn({ rule }: Track, [fromMs, toMs]: Extent, most: number): number[] {
  const bucketMs = rule?.bucketMs;
  return bucketMs && (toMs - fromMs) / bucketMs <= most
    ? range(Math.floor(fromMs / bucketMs) * bucketMs, toMs, bucketMs)
    : [];
}

/** A record's time as the holder of its bucket: from its own step to the one that replaces it. */
export interface Holding {
  step: number;
  until?: number;
  /** Where it lies across the track. */
  timeMs: number;
}

export function holdingsOf(trace: ContractTrace, track: Track): Holding[] {
  const { projection } = track;
  const holdings = new Map<number, Holding>();
  if (projection === undefined) return [];
  for (const step of trace.steps.keys()) {
    const placement = placementOf(trace, step, projection);
    if (placement?.fate === 'superseded') holdings.get(placement.rival)!.until = step;
    if (placement?.fate === 'superseded' || placement?.fate === 'first')
      holdings.set(step, { step, timeMs: acrossMs(track, trace.steps[step])! });
  }
  return [...holdings.values()];
}

/** The steps that closed a partition of a track's source. */
export const closingProofs = ({ steps, outcomes }: ContractTrace, { source }: Track) =>
  steps.flatMap((step, index) =>
    step.op === 'prove' && step.source === source && outcomes[index].kind === 'closed'
      ? { index, partition: step.partition }
      : [],
  );

/** The stretch of a track that each partition's writes fall in. */
export type PartitionSpans = Map<string | undefined, Extent>;

export function partitionSpans({ steps }: ContractTrace, track: Track): PartitionSpans {
  const writes = steps.filter((step) => step.op === 'write').filter(({ source }) => source === track.source);
  return rollup(
    writes,
    (own): Extent => {
      const [fromMs, toMs] = extent(
        own,
        (write) => (track.rule && bucketOf(track.rule, write)) ?? acrossMs(track, write),
      ) as [number, number];
      return [fromMs, toMs + (track.rule?.bucketMs ?? 0)];
    },
    ({ partition }) => partition,
  );
}
