<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { JoinJson } from '../../core/join/scenario';
  import type { JoinTrace } from '../../core/join/trace';
  import KnobList from '../../ui/controls/KnobList.svelte';
  import LabLayout from '../../ui/LabLayout.svelte';
  import Legend from '../../ui/plot/Legend.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { reading } from '../../ui/reading.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import { showsPanel, type LabProps } from '../lab';
  import { shortened, stepName } from '../windows/names';
  import TopicNotice from '../windows/topic/TopicNotice.svelte';
  import { Desk } from './desk.svelte';
  import EventTable from './EventTable.svelte';
  import { knobsOf } from './knobs';
  import Nudges from './Nudges.svelte';
  import Pairs from './Pairs.svelte';
  import Plot from './Plot.svelte';
  import Strip from './Strip.svelte';
  import { followTopics } from './topics.svelte';

  let { bench, view }: LabProps<JoinJson, JoinTrace> = $props();

  const LEGEND = [
    { tone: 'on-time', label: 'paired (hollow: not)' },
    { tone: 'late', label: 'late' },
    { tone: 'dropped', label: 'dropped' },
  ] as const;

  const desk = new Desk(() => ({ bench, view }));
  const touch = new MediaQuery('(pointer: coarse), (width < 40rem)');
  followTopics(
    () => ({ bench, view }),
    (feed) => (desk.feed = feed),
  );
  $effect.pre(() => {
    void [bench, view];
    untrack(() => desk.cue());
  });

  const { why, feed } = $derived(desk);
  const step = $derived(desk.focused('step'));
  const knobs = $derived(knobsOf(bench.trace.settings));
  const names = $derived(view.controls ?? (reading.projector ? ['maxDelay.right'] : undefined));
  const nameOf = (position: number) =>
    position ? shortened(stepName(desk.trace, position - 1), 10) : 'start';
</script>

{#snippet list()}<KnobList {bench} {knobs} {names} />{/snippet}

{#snippet notices()}
  {#if feed}<TopicNotice {desk} {feed} />{/if}
  {#if desk.problem}<p class="problem" role="alert">{desk.problem}</p>{/if}
{/snippet}

<LabLayout
  --deck-height="12.5rem"
  controls={names?.some((name) => knobs[name]) ? list : undefined}
  settings={names ? undefined : list}
>
  {#if showsPanel(view, 'topic') && !reading.projector}<Strip {desk} />{/if}
  {#if showsPanel(view, 'plot')}
    <PlotCard
      title="Two sides and their pairs"
      hint={desk.editable ? 'Drag an event, or click a lane to add one' : undefined}
    >
      {#snippet legend()}{#if !reading.projector}<Legend items={LEGEND} />{/if}{/snippet}
      {#snippet plot()}<Plot {desk} />{@render notices()}{/snippet}
      {#snippet table()}<EventTable {desk} />{@render notices()}{/snippet}
      {#snippet footer()}
        {#if bench.progress !== undefined}<progress value={bench.progress} aria-label="Running the scenario"
          ></progress>{/if}
        <Transport
          playhead={desk.playhead}
          name={nameOf}
          announcement={desk.hovered ? undefined : why?.sentence}
          history={view.controls?.length === 0 ? undefined : bench}
        />
      {/snippet}
    </PlotCard>
  {/if}
  {#snippet deck()}
    {#if showsPanel(view, 'why')}
      <WhyCard {why} prompt="Step forward, or point at an event or a pair, and its reason shows here.">
        {#if touch.current && desk.canEdit(step)}<Nudges {desk} {step} />{/if}
      </WhyCard>
    {/if}
    {#if showsPanel(view, 'pairs') && !reading.projector}<Pairs {desk} />{/if}
  {/snippet}
</LabLayout>
