<script lang="ts">
  import Legend from '../../ui/plot/Legend.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import AddButton from '../events/AddButton.svelte';
  import TopicNotice from '../events/TopicNotice.svelte';
  import EventTable from './EventTable.svelte';
  import Plot from './Plot.svelte';
  import type { JoinLab } from './state.svelte';

  let { lab }: { lab: JoinLab } = $props();

  const LEGEND = [
    { tone: 'on-time', label: 'paired (hollow: not)' },
    { tone: 'late', label: 'late' },
    { tone: 'dropped', label: 'dropped' },
  ] as const;
</script>

<PlotCard
  title="Two sides and their pairs"
  hint={lab.editable ? 'Drag an event, or click a lane to add one' : undefined}
>
  {#snippet legend()}
    <div class="small-print"><Legend items={LEGEND} /></div>
    {#if !lab.isOpen('topic')}<AddButton {lab} />{/if}
  {/snippet}
  {#snippet plot()}<Plot {lab} /><TopicNotice {lab} />{/snippet}
  {#snippet table()}<EventTable {lab} /><TopicNotice {lab} />{/snippet}
</PlotCard>
