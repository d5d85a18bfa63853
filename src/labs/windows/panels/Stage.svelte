<!-- The main card: the plot or its tables, over the transport. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Verdict } from '../../../core/streaming';
  import Legend from '../../../ui/plot/Legend.svelte';
  import PlotCard from '../../../ui/plot/PlotCard.svelte';
  import type { Desk } from '../desk.svelte';
  import { verdictWords } from '../names';
  import { followsClock } from '../plot/clock';
  import Plot, { type Layers } from '../plot/Plot.svelte';
  import ClockNotice from '../topic/ClockNotice.svelte';
  import TopicNotice from '../topic/TopicNotice.svelte';

  let { desk, layers, footer }: { desk: Desk; layers: Layers; footer: Snippet } = $props();

  const { trace, feed } = $derived(desk);
  const items = $derived([
    { tone: 'on-time', label: verdictWords(trace, Verdict.onTime) },
    { tone: 'late', label: verdictWords(trace, Verdict.late) },
    { tone: 'dropped', label: verdictWords(trace, Verdict.dropped) },
    ...(trace.settings.clockGuard
      ? [{ tone: 'shed', label: verdictWords(trace, Verdict.setAside) } as const]
      : []),
  ] as const);
  const hint = $derived(
    trace.steps > 80
      ? 'Scroll to zoom, drag to pan'
      : desk.editable
        ? 'Drag an event, or click to add one'
        : undefined,
  );
</script>

<PlotCard title={layers === 'timeline' ? 'Events' : 'Events by window'} {hint} {footer}>
  {#snippet legend()}
    {#if layers === 'plot'}<Legend {items} />{/if}
    {#if trace.events.keys.length > 1 && layers !== 'timeline'}
      {#await import('./KeyFilter.svelte') then { default: KeyFilter }}<KeyFilter {desk} />{/await}
    {/if}
  {/snippet}
  {#snippet plot()}
    <Plot {desk} {layers} />
    {@render notices()}
  {/snippet}
  {#snippet table()}
    {#await import('./Tables.svelte') then { default: Tables }}<Tables {desk} {layers} />{/await}
    {@render notices()}
  {/snippet}
</PlotCard>

{#snippet notices()}
  {#if feed}
    {#if layers === 'plot' && trace.steps && followsClock(trace.settings) && !desk.view.locked}<ClockNotice
        {desk}
      />{/if}
    <TopicNotice {desk} {feed} />
  {/if}
  {#if desk.problem}<p class="problem" role="alert">{desk.problem}</p>{/if}
{/snippet}
