<script lang="ts">
  import { untrack } from 'svelte';
  import { momentAt } from '../../core/overload/moment';
  import { capacityPerSecond, type OverloadJson } from '../../core/overload/scenario';
  import { roundedUpMs } from '../../core/overload/series';
  import type { Trace } from '../../core/overload/trace';
  import { explain } from '../../core/overload/why';
  import { problemText } from '../../core/problem';
  import { percent } from '../../core/words';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { clamp } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';
  import { Playhead } from '../../ui/transport/playhead.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import { showsPanel, type LabProps } from '../lab';
  import { offload } from './background';
  import { charts } from './charts';
  import Charts from './Charts.svelte';
  import Comparison from './Comparison.svelte';
  import Explanation from './Explanation.svelte';
  import Published from './Published.svelte';
  import Requests from './Requests.svelte';
  import Scene from './Scene.svelte';
  import Settings from './Settings.svelte';
  import Totals from './Totals.svelte';
  import { momentText } from './words';

  let { bench, view }: LabProps<OverloadJson, Trace> = $props();

  const SECONDS_TO_PLAY = 16;
  const STEPS_IN_A_RUN = 120;
  const REPLIES_IN_A_LANE = 8;
  const MOST_CONTROLS_IN_A_ROW = 3;
  /** Requests a second of the viewer's time that the eye can still follow. */
  const FOLLOWABLE = 12;

  const { trace } = $derived(bench);
  const { duration } = $derived(trace.scenario);
  const capacity = $derived(capacityPerSecond(trace.scenario));
  const rate = $derived(Math.max(duration / SECONDS_TO_PLAY, Math.min(750, duration / 4)));

  // A position is a millisecond of the run.
  const playhead = new Playhead({
    length: () => duration,
    rate: () => rate,
    stride: () => roundedUpMs(duration / STEPS_IN_A_RUN),
  });
  const recentMs = $derived((REPLIES_IN_A_LANE * 1000) / capacity);
  const moment = $derived(momentAt(trace, playhead.position, recentMs));

  let selected = $state<number>();
  let hovered = $state<number>();
  const picked = $derived(
    [hovered, selected, moment.telling].find((each) => each !== undefined && each < trace.requestCount),
  );
  // At the end, the card may tell of what happened while the server drained.
  const why = $derived(
    picked === undefined
      ? undefined
      : explain(trace, picked, playhead.position < duration || view.locked ? playhead.position : Infinity),
  );
  const pick = (request: number) => (selected = clamp(request, 0, Math.max(0, moment.sent - 1)));
  function pickNext(by: number) {
    pick((picked ?? 0) + by);
    hovered = undefined;
  }

  $effect.pre(() => {
    bench.offload = offload;
  });
  $effect.pre(() => {
    const cue = view;
    untrack(() => playhead.cue(cue));
    selected = Number(cue.select) >= 1 ? Math.floor(Number(cue.select)) - 1 : undefined;
  });

  const shows = (panel: string) => showsPanel(view, panel);
  const chartNames = $derived(
    Object.keys(charts).filter((name) =>
      reading.projector && !view.panels ? name === 'goodput' || name === 'length' : shows(name),
    ),
  );
  const previous = $derived(view.locked ? undefined : bench.previous);
  const sidebar = $derived((view.controls?.length ?? Infinity) > MOST_CONTROLS_IN_A_ROW);
  const whyAtTheSide = $derived(sidebar && reading.projector);
</script>

{#snippet transport()}
  <Transport
    {playhead}
    name={(ms) => `${(ms / 1000).toFixed(duration > 20_000 ? 1 : 2)} s`}
    announcement={playhead.playing ? '' : momentText(moment)}
    history={view.controls?.length === 0 ? undefined : bench}
  />
{/snippet}

{#snippet explanation()}
  <Explanation {why} announced={picked === selected && !playhead.playing} onstep={pickNext} />
{/snippet}

<div class={['overload', { sidebar }]}>
  <div class="main" aria-busy={bench.progress !== undefined}>
    {#each bench.problems as problem, index (index)}<p class="problem">{problemText(problem)}</p>{/each}
    {#if shows('queue')}
      <div class="scene">
        <PlotCard
          title="Requests"
          hint={bench.progress === undefined
            ? `A bar is the time that its client will still wait.${trace.requestCount > trace.callCount ? ' A dot marks a repeat.' : ''}`
            : `Running: ${percent(bench.progress)}`}
          footer={transport}
        >
          {#snippet plot()}
            <Scene
              {trace}
              {moment}
              {recentMs}
              picked={shows('why') ? picked : undefined}
              slide={playhead.playing && (capacity * rate * playhead.speed) / 1000 <= FOLLOWABLE}
              onpick={pick}
              onhover={(request) => (hovered = request)}
              onstep={pickNext}
            />
          {/snippet}
          {#snippet table()}<Requests {trace} {moment} {picked} onpick={pick} />{/snippet}
        </PlotCard>
      </div>
    {/if}
    {#if chartNames.length > 0}
      <Charts
        names={chartNames}
        {trace}
        {previous}
        atMs={playhead.position}
        waiting={moment.waiting.length}
        knownMs={playhead.limit}
        onseek={(atMs) => playhead.seek(atMs)}
        footer={shows('queue') ? undefined : transport}
      />
    {/if}
    <div class="row">
      {#if !sidebar}<Settings {bench} {view} grouped={false} />{/if}
      {#if shows('why') && !whyAtTheSide}{@render explanation()}{/if}
      {#if view.panels?.includes('totals') ?? !reading.projector}<Totals
          {trace}
          {previous}
          hidden={Boolean(view.locked)}
        />{/if}
    </div>
  </div>
  {#if sidebar}<div class="settings">
      {#if shows('why') && whyAtTheSide}{@render explanation()}{/if}<Settings
        {bench}
        {view}
        grouped={!view.controls}
      />
    </div>{/if}
  {#if !view.locked}
    <div class="studies">
      {#if view.panels?.includes('published') ?? (!reading.projector && trace.scenario.load.arrivals === 'closed')}<Published
        />{/if}
      {#if view.panels?.includes('compare') ?? !reading.projector}<Comparison
          {bench}
          editable={!view.controls}
        />{/if}
    </div>
  {/if}
</div>

<style>
  .overload,
  .main,
  .settings,
  .studies {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
    min-width: 0;
  }
  .overload,
  .main {
    flex: 1;
  }
  .overload {
    --table-height: 15rem;
  }
  .studies:not(:has(*)),
  .row:not(:has(*)),
  .main:not(:has(:global(section))) {
    display: none;
  }
  .scene {
    display: flex;
    flex: 0.2 1 auto;
  }
  .row > :global(:only-child) {
    --figures-across: auto-fit;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem;
  }
  .row > :global(*) {
    flex: 1 1 14rem;
  }
  .row > :global(.explanation) {
    flex: 1.3 1 20rem;
    min-height: 11rem;
  }
  @container lab (width >= 56rem) {
    .sidebar {
      display: grid;
      grid-template: 1fr auto / minmax(0, 1fr) 17rem;
    }
    .sidebar .studies {
      grid-column: 1;
    }
    .settings {
      grid-area: 1 / 2 / span 2;
      position: sticky;
      top: 0.75rem;
      align-self: start;
      max-height: calc(100dvh - var(--bar-height) - 4.5rem);
      overflow-y: auto;
    }
    :global([data-projector]) .settings {
      top: 0;
      max-height: calc(100dvh - var(--bar-height) - 0.75rem);
    }
    :global([data-projector]) .sidebar:not(:has(.studies > :global(*))) {
      row-gap: 0;
    }
  }
</style>
