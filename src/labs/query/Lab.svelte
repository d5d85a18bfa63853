<script lang="ts">
  import { untrack } from 'svelte';
  import { sideName } from '../../core/join/scenario';
  import { momentsOf, type Moment } from '../../core/query/moments';
  import type { QueryJson } from '../../core/query/scenario';
  import { watermarkBy } from '../../core/query/store';
  import { tablesOf } from '../../core/query/tables';
  import type { QueryTrace } from '../../core/query/trace';
  import { whyMoment } from '../../core/query/why';
  import { instant } from '../../core/time';
  import { totalsOf, type EventJson } from '../../core/streaming';
  import { counted } from '../../core/words';
  import KnobList from '../../ui/controls/KnobList.svelte';
  import { refusalText } from '../../ui/controls/refusal';
  import DataTable from '../../ui/DataTable.svelte';
  import LabLayout from '../../ui/LabLayout.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { reading } from '../../ui/reading.svelte';
  import { Playhead } from '../../ui/transport/playhead.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import AddEvent from '../join/AddEvent.svelte';
  import Bar from '../join/Bar.svelte';
  import { followTopics, type TopicFeed } from '../join/topics.svelte';
  import { showsControl, showsPanel, type LabProps } from '../lab';
  import { appended } from '../windows/steps';
  import TopicNotice from '../windows/topic/TopicNotice.svelte';
  import { knobsOf, withSendTime } from './knobs';
  import Plot from './Plot.svelte';
  import Responses from './Responses.svelte';

  let { bench, view }: LabProps<QueryJson, QueryTrace> = $props();

  const NAMES: Record<Moment['what'], string> = {
    sent: 'sent',
    ready: 'fires',
    revised: 'revised',
    served: 'served',
    'gave-up': 'gives up',
    landed: 'reply',
  };

  let feed = $state.raw<TopicFeed>();
  followTopics(
    () => ({ bench, view }),
    (next) => (feed = next),
  );

  const { trace } = $derived(bench);
  const { windowed, joined } = $derived(trace.store);
  const totals = $derived(totalsOf(windowed));
  const lastMs = $derived(trace.store.clockMs.at(-1));
  const moments = $derived(momentsOf(trace));
  const playhead = new Playhead({ length: () => moments.length, rate: () => 0.8 });
  const desk = $state({ playhead, problem: undefined as string | undefined });
  $effect.pre(() => {
    void [bench, view];
    untrack(() => playhead.cue(view));
  });

  const done = $derived(moments.slice(0, playhead.position));
  const ended = $derived(done.length === moments.length);
  /** At the end the card explains what the caller got, unless the view asks for another moment. */
  const explained = $derived(
    ended ? done.findLast(({ what }) => what === (view.select ?? 'landed')) : done.at(-1),
  );
  const why = $derived(explained && whyMoment(trace, explained));
  const knobs = $derived(knobsOf(trace));
  const names = $derived(view.controls ?? (reading.projector ? ['request.at'] : undefined));
  const nameOf = (position: number) =>
    position > playhead.limit ? '?' : position ? NAMES[moments[position - 1].what] : 'start';

  async function add(event: EventJson) {
    if (feed) return feed.send([event]);
    return refusalText(bench.set(['events'], appended(bench.json.events, [event])));
  }
</script>

{#snippet list()}<KnobList {bench} {knobs} {names} />{/snippet}

<LabLayout
  controls={names?.some((name) => knobs[name]) ? list : undefined}
  settings={names ? undefined : list}
>
  {#if showsPanel(view, 'topic') && !reading.projector}
    <Bar {feed} {view}>
      <div class="hint" style:flex="1 1 12rem">
        {counted(totals.events, 'event')}{totals.dropped && !view.locked
          ? ` (${totals.dropped} dropped)`
          : ''}{lastMs === undefined
          ? ''
          : `, arriving until ${instant(lastMs)}. The request asks about “${trace.store.key}”`}.
      </div>
      {#if lastMs !== undefined && showsControl(view, 'request.at')}<button
          class="button"
          onclick={() => bench.edit(withSendTime(bench.json, lastMs))}
        >
          Ask at the last arrival
        </button>{/if}
      {#if showsControl(view, 'events')}
        <AddEvent
          key={trace.store.key}
          sides={joined && { left: sideName(joined.settings, 0), right: sideName(joined.settings, 1) }}
          onadd={add}
        />
      {/if}
    </Bar>
  {/if}
  {#if showsPanel(view, 'plot')}
    <PlotCard
      title="Deadline and watermark"
      hint={showsControl(view, 'request.at') ? 'Drag the request along the clock' : undefined}
    >
      {#snippet plot()}
        <Plot {bench} {view} {done} {ended} />
        {#if feed}<TopicNotice {desk} {feed} />{/if}
        {#if desk.problem}<p class="problem" role="alert">{desk.problem}</p>{/if}
      {/snippet}
      {#snippet table()}
        <DataTable
          caption="What happened"
          columns={['Wall clock', 'Watermark', 'Step', 'Why']}
          count={done.length}
          values={(index) => [
            instant(done[index].atMs),
            instant(watermarkBy(trace.store, done[index].atMs)),
            nameOf(index + 1),
            whyMoment(trace, done[index]).sentence,
          ]}
        />
        {#if showsPanel(view, 'sweep') && !view.locked}
          {const { title, columns, rows } = $derived(tablesOf(trace)[1])}
          <p class="hint">{title}</p>
          <DataTable caption={title} {columns} count={rows.length} values={(index) => rows[index]} />
        {/if}
      {/snippet}
      {#snippet footer()}
        <Transport
          {playhead}
          name={nameOf}
          announcement={why?.sentence}
          history={view.controls?.length === 0 ? undefined : bench}
        />
      {/snippet}
    </PlotCard>
  {/if}
  {#snippet deck()}
    {#if showsPanel(view, 'why')}<WhyCard {why} prompt="The request has not been sent yet." />{/if}
    {#if showsPanel(view, 'response') && !(reading.projector && names?.length)}<Responses
        {trace}
        {done}
      />{/if}
  {/snippet}
</LabLayout>
