<!-- What a gate shuts out: all before a capture boundary, or a partition from its proof on. -->
<script lang="ts">
  import { instant } from '../../core/time';
  import { clamp, type Scale } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';
  import { rowY, type Frame } from './frame';
  import type { ContractLab } from './state.svelte';
  import { byEventTime, closingProofs, type PartitionSpans, type Track } from './tracks';

  type Props = { lab: ContractLab; track: Track; x: Scale; frame: Frame; spans: PartitionSpans };
  let { lab, track, x, frame, spans }: Props = $props();

  const unit = $derived(reading.scale);
  const { trace } = $derived(lab);
  const { top, bottom } = $derived(frame);
  const { boundaryMs } = $derived(trace.sources[track.source]);

  const proofs = $derived(closingProofs(trace, track));
  const closed = $derived(
    proofs.flatMap(({ index, partition }) => {
      if (index >= Math.min(lab.position, frame.end)) return [];
      const span = spans.size > 1 || !spans.has(partition) ? spans.get(partition) : x.domain;
      const [from, to] = (span ?? [0, 0]).map((ms) => clamp(x(ms), ...x.range));
      return to > from ? { index, from, to, y: Math.max(top, rowY(frame, index)) } : [];
    }),
  );
</script>

{#each closed as { index, from, to, y } (index)}
  <rect class="shutter" x={from} {y} width={to - from} height={bottom - y} />
  {#if index >= frame.first}<path d="M{from} {y}H{to}" />{/if}
{/each}
{#if boundaryMs !== undefined && byEventTime(track)}
  {const wall = $derived(x(boundaryMs))}
  <rect x={x.range[0]} y={top} width={wall - x.range[0]} height={bottom - top} />
  <path d="M{wall} {top}V{bottom}" />
  {#if wall - x.range[0] > 100 * unit}
    <text x={wall - 8 * unit} y={top + 16 * unit}>boundary {instant(boundaryMs)}</text>
  {/if}
{/if}

<style>
  rect {
    fill: var(--closed-wash);
  }
  .shutter {
    transform-box: fill-box;
    transform-origin: top;
    animation: shut 0.4s var(--ease);
  }
  @keyframes shut {
    from {
      scale: 1 0;
    }
  }
  path {
    stroke: var(--watermark);
    stroke-width: 0.1875rem;
  }
  text {
    fill: var(--watermark-text);
    font-weight: 600;
    text-anchor: end;
  }
</style>
