<!-- The sliders that a view names, and those of the picked node. -->
<script lang="ts">
  import { writeDuration } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import TimeSlider from '../../ui/controls/TimeSlider.svelte';
  import { nudgeMs } from './gestures';
  import type { Scene } from './scene.svelte';
  import Stalls from './Stalls.svelte';

  let { scene }: { scene: Scene } = $props();

  const { bench, view, nodes, selected } = $derived(scene);
  const named = (place: number, field: string) => view.controls?.includes(`nodes.${place}.${field}`);
  const onShow = (place: number, field: string) =>
    named(place, field) || (place === selected && scene.mayEdit(place, field));

  const sliders = $derived(
    nodes.flatMap(({ id, grid, delayMs, historyFromMs }, place) => {
      const periodMs = grid?.everyMs ?? 0;
      const everyMaxMs = periodMs > 20_000 ? 120_000 : 20_000;
      const all = [
        grid && {
          field: 'every',
          label: 'Period',
          ms: periodMs,
          minMs: 1000,
          maxMs: everyMaxMs,
          stepMs: 1000,
        },
        grid && {
          field: 'phase',
          label: 'Phase',
          ms: grid.phaseMs,
          maxMs: periodMs,
          stepMs: periodMs > 2000 ? 1000 : 100,
        },
        { field: 'delay', label: 'Delay', ms: delayMs, maxMs: 10_000, stepMs: 100 },
        named(place, 'historyFrom') && {
          field: 'historyFrom',
          label: 'History',
          ms: historyFromMs,
          maxMs: scene.span[1],
        },
      ];
      return all.flatMap((slider) => {
        if (!slider || !onShow(place, slider.field)) return [];
        return { ...slider, place, label: view.controls ? `${slider.label} of ${id}` : slider.label };
      });
    }),
  );
  const stalled = $derived([...nodes.keys()].filter((place) => onShow(place, 'stalls')));
  const count = $derived(sliders.length + stalled.length + Number(scene.movesArrival));
</script>

{#if count > 0}
  <Card title={view.controls ? 'Try it' : `Tune ${nodes[selected].id}`}>
    <div class="sliders">
      {#if scene.movesArrival}
        <TimeSlider
          label="Data arrives at"
          large={count === 1}
          ms={scene.followedMs}
          minMs={scene.span[0]}
          maxMs={scene.span[1]}
          stepMs={nudgeMs(scene)}
          onchange={(ms) => scene.follow(ms)}
        />
      {/if}
      {#each sliders as { place, field, ...slider } (`${place}.${field}`)}
        <TimeSlider
          {...slider}
          large={count === 1}
          tone="on-time"
          onchange={(ms) => bench.set(['nodes', place, field], writeDuration(ms))}
        />
      {/each}
    </div>
    {#each stalled as place (place)}<Stalls {scene} {place} />{/each}
  </Card>
{/if}

<style>
  .sliders {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 7.5rem), 1fr));
    gap: 0.25rem 1rem;
  }
</style>
