<script lang="ts">
  import { untrack } from 'svelte';
  import CardRow from '../../ui/CardRow.svelte';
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

<div>
  {#if shows('registry')}<CardRow above><Registry {scene} /></CardRow>{/if}
  {#if shows('plot')}<StepsCard {scene} />{/if}
  <CardRow steady={!reading.projector}>
    {#if shows('why')}<WhyCard
        why={scene.why}
        low={reading.projector}
        prompt={view.locked
          ? 'Make your prediction first. The reasons will appear here.'
          : 'Step forward, or point at a mark, to see what the contract makes of it.'}
      />{/if}
    {#if !spare}<Controls {scene} />{/if}
    {#if shows('audit')}<AuditCard {scene} />{/if}
  </CardRow>
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.75rem;
  }
</style>
