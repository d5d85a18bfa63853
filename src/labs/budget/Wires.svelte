<!-- What travels between the rows: requests down, replies up, and cancellations down again. -->
<script lang="ts">
  import type { Attempt } from '../../core/budget/request';
  import type { Scale } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';

  type Props = { heights: ReadonlyMap<Attempt, number>; x: Scale; nowMs: number };
  let { heights, x, nowMs }: Props = $props();

  function line(fromMs: number, fromY: number, toMs: number, toY: number) {
    if (fromMs > nowMs) return '';
    const share = toMs <= nowMs ? 1 : (nowMs - fromMs) / (toMs - fromMs);
    return `M${x(fromMs)} ${fromY}L${x(Math.min(toMs, nowMs))} ${fromY + (toY - fromY) * share}`;
  }

  const paths = $derived.by(() => {
    let [calls, cancels] = ['', ''];
    for (const [{ call, sentMs, networkMs, exitMs, heardMs, leftMs, cancelledMs }, y] of heights) {
      if (!call) continue;
      const above = heights.get(call.caller)!;
      calls += line(sentMs, above, sentMs + networkMs, y);
      if (heardMs !== undefined) calls += line(exitMs!, y, heardMs, above);
      if (cancelledMs !== undefined) cancels += line(leftMs!, above, cancelledMs, y);
    }
    return { calls, cancels };
  });
</script>

<g aria-hidden="true" fill="none">
  <path d={paths.calls} stroke="var(--edge)" stroke-width={reading.scale} />
  <path
    d={paths.cancels}
    stroke="var(--dropped)"
    stroke-width={1.75 * reading.scale}
    stroke-dasharray="{4 * reading.scale} {3 * reading.scale}"
  />
</g>
