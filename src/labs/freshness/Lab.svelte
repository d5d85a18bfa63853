<script lang="ts">
  import { untrack } from 'svelte';
  import { why } from '../../core/freshness/why';
  import CardRow from '../../ui/CardRow.svelte';
  import { reading } from '../../ui/reading.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import { showsPanel } from '../lab';
  import Controls from './Controls.svelte';
  import GraphCard from './GraphCard.svelte';
  import LagCard from './LagCard.svelte';
  import MonitorCard from './MonitorCard.svelte';
  import { Scene, type Props } from './scene.svelte';
  import SpreadCard from './SpreadCard.svelte';
  import TimelineCard from './TimelineCard.svelte';

  let { bench, view }: Props = $props();

  const scene = new Scene(() => ({ bench, view }));
  $effect.pre(() => {
    void view;
    untrack(() => scene.cue());
  });

  const spare = $derived(reading.projector && !view.panels);
  const shows = (panel: string) =>
    showsPanel(view, panel) && (!spare || panel === 'timeline' || panel === 'why');
</script>

<div>
  <CardRow above>
    {#if shows('graph')}<GraphCard {scene} />{/if}
    {#if shows('lag')}<LagCard {scene} />{/if}
  </CardRow>
  {#if view.panels?.includes('monitor')}<MonitorCard {scene} />{/if}
  {#if shows('timeline')}<TimelineCard {scene} />{/if}
  <CardRow steady={shows('why') && !reading.projector}>
    {#if shows('why')}
      <WhyCard
        why={scene.locked ? undefined : why(scene.trace, scene.explained, scene.followedMs)}
        low={reading.projector}
        prompt="Make your prediction first. The reasons will appear here."
      />
    {/if}
    {#if !spare}<Controls {scene} />{/if}
    {#if shows('spread')}<SpreadCard {scene} />{/if}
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
