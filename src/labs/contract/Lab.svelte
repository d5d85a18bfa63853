<script lang="ts">
  import { untrack } from 'svelte';
  import { reading } from '../../ui/reading.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import { showsPanel } from '../lab';
  import AuditCard from './AuditCard.svelte';
  import Controls from './Controls.svelte';
  import Registry from './Registry.svelte';
  import { Scene, type Props } from './scene.svelte';
  import StepsCard from './StepsCard.svelte';

  let { bench, view }: Props = $props();

  const scene = new Scene(() => ({ bench, view }));
  $effect.pre(() => {
    void view;
    untrack(() => scene.cue());
  });

  const spare = $derived(reading.projector && !view.panels);
  const shows = (panel: string) => showsPanel(view, panel) && (!spare || panel === 'plot' || panel === 'why');
</script>

<div class="lab">
  {#if shows('registry')}<div class="registry"><Registry {scene} /></div>{/if}
  {#if shows('plot')}<StepsCard {scene} />{/if}
  <div class="row">
    {#if shows('why')}<WhyCard
        why={scene.why}
        prompt={view.locked
          ? 'Make your prediction first. The reasons will appear here.'
          : 'Step forward, or pick a mark, to see what the contract makes of it.'}
      />{/if}
    {#if !spare}<Controls {scene} />{/if}
    {#if shows('audit')}<AuditCard {scene} />{/if}
  </div>
</div>

<style>
  .lab,
  .row {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
  }
  .lab {
    flex: 1;
  }
  .row:not(:has(> :global(*))) {
    display: none;
  }
  @container lab (width < 44rem) {
    .registry {
      order: 1;
    }
  }
  @container lab (width >= 44rem) {
    /* A steady height, so that picking a mark does not move the plot under the pointer. */
    .row {
      flex-flow: row wrap;
      min-height: 11.75rem;
    }
    :global([data-projector]) .row {
      min-height: 0;
    }
    .row > :global(section) {
      flex: 1 1 17rem;
    }
  }
</style>
