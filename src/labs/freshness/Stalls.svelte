<!-- A node's stalls as fields: the way to make and change them without dragging. -->
<script lang="ts">
  import { spoken } from '../../core/time';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import Icon from '../../ui/Icon.svelte';
  import { nudgeMs } from './gestures';
  import type { Scene } from './scene.svelte';

  let { scene, place }: { scene: Scene; place: number } = $props();

  const { id, stalls } = $derived(scene.nodes[place]);
  const lengthMs = $derived(10 * nudgeMs(scene));

  /** Begins just as the followed data would show, so that the effect is seen at once. */
  function add() {
    const fromMs = scene.hops[place].showMs;
    scene.setStall(place, stalls.length, { fromMs, toMs: fromMs + lengthMs });
  }
</script>

<div class="stalls" role="group" aria-label="Stalls of {id}">
  {#each stalls as stall, index (index)}
    <div class="stall">
      <TimeField
        label="Stalled from"
        ms={stall.fromMs}
        onchange={(fromMs) =>
          scene.setStall(place, index, {
            fromMs,
            toMs: fromMs < stall.toMs ? stall.toMs : fromMs + stall.toMs - stall.fromMs,
          })}
      />
      <TimeField
        label="Until"
        ms={stall.toMs}
        onchange={(toMs) => scene.setStall(place, index, { ...stall, toMs })}
      />
      <button
        class="button plain icon"
        aria-label="Remove stall {index + 1}"
        onclick={() => scene.setStall(place, index)}
      >
        <Icon name="close" />
      </button>
    </div>
  {/each}
  <button class="button add" onclick={add}><Icon name="plus" /> Stall {id} for {spoken(lengthMs)}</button>
</div>

<style>
  .stalls {
    display: grid;
    gap: 0.375rem;
    max-height: 9rem;
    margin: -0.25rem;
    padding: 0.25rem;
    overflow-y: auto;
  }
  .stall {
    display: grid;
    grid-template-columns: 1fr 1fr auto;
    align-items: end;
    gap: 0.5rem;
  }
  .add {
    justify-self: start;
    max-width: 100%;
    overflow: hidden;
  }
</style>
