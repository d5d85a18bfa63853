<!-- One request as a waterfall, with that of the baseline beside it, and the transport. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { Tween } from 'svelte/motion';
  import type { Hop } from '../../core/budget/design';
  import type { Request } from '../../core/budget/request';
  import { hopsTable } from '../../core/budget/tables';
  import { whyOf } from '../../core/budget/why';
  import type { MeasuredRun } from '../../protocol/hops';
  import DataTable from '../../ui/DataTable.svelte';
  import PlotCard from '../../ui/plot/PlotCard.svelte';
  import { steadyRange } from '../../ui/plot/steady-range';
  import { reading } from '../../ui/reading.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import { showsPanel, type LabView } from '../lab';
  import { pathOf, type Bench } from './fields';
  import Key from './Key.svelte';
  import { reachMs } from './layout';
  import type { Story } from './story.svelte';
  import Waterfall from './Waterfall.svelte';

  type Props = {
    bench: Bench;
    view: LabView;
    story: Story;
    measured: MeasuredRun | undefined;
    canStretch: (hop: Hop) => boolean;
    onpick: (id: string) => void;
  };
  let { bench, view, story, measured, canStretch, onpick }: Props = $props();

  const TRAVEL_MS = 450;
  let zoomed = $state(false);

  const { scenario, baseline } = $derived(bench.trace);
  const shown = $derived([
    { title: 'This design', request: story.request },
    ...(baseline && showsPanel(view, 'baseline') ? [baseline] : []),
  ]);
  const neededMs = $derived(
    Math.max(
      measured?.elapsedMs ?? 0,
      ...shown.map(({ request }) =>
        view.locked ? Math.max(request.design.budgetMs, story.step.atMs) : reachMs(request, zoomed),
      ),
    ),
  );
  // The axis holds still under a slider, so that it is the deadline or a bar that is seen to move.
  const steady = steadyRange();
  const framing = $derived(`${zoomed} ${scenario.show} ${shown.length}`);
  const subject = $derived([bench.start, view, framing]);
  const reach = $derived(steady([0, neededMs], subject)[1]);
  const ghost = $derived(
    story.isOver && shown.length === 1 && !measured ? bench.previous?.request : undefined,
  );
  const canZoom = $derived(
    !view.locked && reachMs(story.request, true) < 0.7 * reachMs(story.request, false),
  );
  const targetMs = $derived(
    story.isOver ? Math.max(...shown.map(({ request }) => reachMs(request, true))) : story.step.atMs,
  );

  // The clock travels between steps. An edit shows at once.
  const clock = new Tween(untrack(() => targetMs));
  let drawn = untrack(() => story.request);
  $effect.pre(() => {
    const still = drawn !== story.request || reading.reducedMotion;
    const toMs = targetMs;
    drawn = story.request;
    untrack(() => void clock.set(toMs, { duration: still ? 0 : TRAVEL_MS / story.playhead.speed }));
  });

  function stretch(hop: Hop) {
    if (!canStretch(hop)) return undefined;
    return (byMs: number) =>
      void bench.set(pathOf(hop, 'work'), `${Math.max(0, hop.work.medianMs + byMs)}ms`);
  }

  const point = (request: Request) => (attempt: Request['attempts'][number] | undefined) => {
    story.pointed = attempt && { request, attempt };
  };
  const said = $derived(whyOf(story.request, story.step));
</script>

<PlotCard
  title={scenario.requests > 1
    ? `Request ${scenario.show} of ${scenario.requests.toLocaleString('en')}`
    : 'One request'}
>
  {#snippet legend()}
    <Key
      sleeps={scenario.design.hops.some(({ sleepMs }) => sleepMs > 0)}
      measured={Boolean(measured)}
      ghost={Boolean(ghost)}
    />
    {#if canZoom || zoomed}
      <button class="button screen-only" aria-pressed={zoomed} onclick={() => (zoomed = !zoomed)}>
        Zoom in
      </button>
    {/if}
  {/snippet}
  {#snippet plot()}
    <div class="designs">
      {#each shown as { title, request }, place (place)}
        <div class="design">
          <Waterfall
            {title}
            {request}
            {...story.sceneOf(request)}
            nowMs={clock.current}
            reachMs={reach}
            compact={shown.length > 1}
            measured={place === 0 ? measured : undefined}
            ghost={place === 0 ? ghost : undefined}
            stretch={place === 0 ? stretch : undefined}
            onpoint={point(request)}
            onpick={(hop, attempt) => (place === 0 ? onpick(hop.id) : point(request)(attempt))}
          />
        </div>
      {/each}
    </div>
  {/snippet}
  {#snippet table()}
    {#each shown as { title, request }, place (place)}
      {const { columns, rows, note } = $derived(hopsTable(request, targetMs, story.sceneOf(request).started))}
      {#if shown.length > 1}<h3 class="eyebrow">{title}</h3>{/if}
      <DataTable caption="Hops of {title}" {columns} count={rows.length} values={(row) => rows[row]} />
      {#if story.isOver && !view.locked}<p class="hint">{note}</p>{/if}
    {/each}
  {/snippet}
  {#snippet footer()}
    <Transport
      playhead={story.playhead}
      name={story.nameOf}
      announcement="{said.title} {said.sentence}"
      history={bench}
    />
  {/snippet}
</PlotCard>

<style>
  .designs {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 34rem), 1fr));
    gap: 0.5rem 1.5rem;
  }
  .design {
    display: flex;
    flex-direction: column;
  }
</style>
