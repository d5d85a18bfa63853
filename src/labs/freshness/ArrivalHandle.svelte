<!-- The instant at which the followed data reached every source. -->
<script lang="ts">
  import { instant } from '../../core/time';
  import { labelWidth } from '../../ui/plot/fitted';
  import { clamp, type Scale } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';
  import { dragTime, keyArrival } from './gestures';
  import type { Scene } from './scene.svelte';

  let { scene, x }: { scene: Scene; x: Scale } = $props();

  const unit = $derived(reading.scale);
  const movable = $derived(scene.movesArrival || scene.trace.arrivalsMs.length > 1);
  const at = $derived(x(scene.followedMs));
  const label = $derived(`data arrives ${instant(scene.followedMs)}`);
  const half = $derived((labelWidth(label) / 2 + (movable ? 16 : 6)) * unit);
  const middle = $derived(clamp(at, half + 2, x.range[1] - half));

  function onpointerdown(press: PointerEvent) {
    const fromMs = scene.followedMs;
    dragTime(press, scene, x, (nowMs, pressedMs) => scene.follow(fromMs + nowMs - pressedMs));
  }
</script>

<g
  class={{ movable }}
  role="slider"
  tabindex={movable ? 0 : -1}
  aria-label="Arrival"
  aria-disabled={!movable}
  aria-valuemin={x.domain[0]}
  aria-valuemax={x.domain[1]}
  aria-valuenow={scene.followedMs}
  aria-valuetext={instant(scene.followedMs)}
  transform="translate({middle} {14 * unit})"
  {onpointerdown}
  onkeydown={(event) => keyArrival(event, scene)}
>
  <rect x={-half} y={-12 * unit} width={2 * half} height={24 * unit} rx={12 * unit} />
  <text dy="0.35em">{movable ? `‹\u2002${label}\u2002›` : label}</text>
</g>

<style>
  rect {
    fill: var(--ink);
  }
  text {
    fill: var(--paper);
    font-weight: 500;
    text-anchor: middle;
  }
  g {
    outline-offset: 0;
  }
  .movable {
    cursor: ew-resize;
    touch-action: none;
  }
</style>
