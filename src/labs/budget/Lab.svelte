<script lang="ts">
  import { untrack } from 'svelte';
  import type { Hop } from '../../core/budget/design';
  import { review } from '../../core/budget/review';
  import type { BudgetJson } from '../../core/budget/schema';
  import type { BudgetTrace } from '../../core/budget/trace';
  import { headerSent } from '../../core/budget/wire';
  import Card from '../../ui/Card.svelte';
  import Findings from '../../ui/Findings.svelte';
  import { reading } from '../../ui/reading.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import { showsPanel, type LabProps } from '../lab';
  import ChainEditor from './ChainEditor.svelte';
  import FieldControl from './FieldControl.svelte';
  import { controlNamed, pathOf } from './fields';
  import MetricsCard from './MetricsCard.svelte';
  import { RealRuns } from './real.svelte';
  import RealCard from './RealCard.svelte';
  import RequestCard from './RequestCard.svelte';
  import { Story } from './story.svelte';
  import SummaryCard from './SummaryCard.svelte';
  import TotalsCard from './TotalsCard.svelte';

  let { bench, view }: LabProps<BudgetJson, BudgetTrace> = $props();

  const story = new Story(
    () => bench,
    () => view,
  );
  const real = new RealRuns();
  let editedId = $state<string>();

  const { scenario, summary } = $derived(bench.trace);
  const { design } = $derived(scenario);
  const edited = $derived(design.hops.find(({ id }) => id === editedId) ?? design.hops[1]);
  const controls = $derived(
    (view.controls ?? (reading.projector ? [] : ['budget', 'propagation'])).flatMap(
      (name) => controlNamed(name, design) ?? [],
    ),
  );
  const shows = (panel: string) => showsPanel(view, panel);
  /** A projector shows these only where a lesson asks for them, and a prediction never does. */
  const showsExtra = (panel: string) => !view.locked && (view.panels?.includes(panel) ?? !reading.projector);
  const header = $derived.by(() => {
    const { request, step } = story.explained;
    return step.kind === 'start' ? headerSent(request.design, step.attempt) : undefined;
  });

  let cuedAt = 0;
  $effect.pre(() => {
    const cue = view;
    untrack(() => {
      story.playhead.cue(cue);
      cuedAt = story.playhead.position;
      story.picked = editedId = cue.select;
    });
  });

  // Moving the transport hands the card back to the current step. An edit that changes the step count does not.
  let traced = untrack(() => bench.trace);
  $effect(() => {
    const { position } = story.playhead;
    if (position !== cuedAt && traced === bench.trace) story.picked = story.pointed = undefined;
    [cuedAt, traced] = [position, bench.trace];
  });

  const pick = (id: string) => void (story.picked = editedId = id);
  const canStretch = (hop: Hop) =>
    hop.caller !== undefined &&
    (showsExtra('chain') || controls.some(({ path }) => path.join() === pathOf(hop, 'work').join()));

  function runForReal() {
    story.playhead.seek(story.playhead.length);
    void real.run(bench.json);
  }
</script>

<div class={['lab', { beside: showsExtra('chain') }]}>
  <div class="main">
    <div class={['stage', { alone: !view.panels, plotted: shows('waterfall') }]}>
      {#if shows('waterfall')}
        <RequestCard
          {bench}
          {view}
          {story}
          {canStretch}
          measured={real.of(bench.json)?.measured}
          onpick={pick}
        />
      {/if}
      <div class="cards">
        {#if shows('why')}
          <div class="why">
            <WhyCard why={story.why} prompt="">
              {#if header}<code>{header}</code>{/if}
            </WhyCard>
          </div>
        {/if}
        {#if controls.length > 0}
          <section class={['controls', { many: controls.length > 2 }]} aria-label="Controls">
            {#each controls as control (control.path.join())}
              <FieldControl {bench} {...control} slider large={controls.length === 1} />
            {/each}
          </section>
        {/if}
        {#if view.panels?.includes('totals') ?? !reading.projector}
          <div class="totals">
            <TotalsCard
              request={story.request}
              baseline={shows('baseline') ? bench.trace.baseline : undefined}
              hidden={Boolean(view.locked) || !story.isOver}
            />
          </div>
        {/if}
      </div>
    </div>
    {#if showsExtra('real')}<RealCard {bench} {real} onrun={runForReal} />{/if}
    {#if showsExtra('summary')}<div class="summary" aria-busy={bench.progress !== undefined}>
        <SummaryCard {bench} editable={showsExtra('chain')} compared={shows('baseline')} />
      </div>{/if}
    {#if showsExtra('metrics')}<MetricsCard {summary} />{/if}
    {#if view.panels && showsExtra('review')}<Card title="Reviewer">
        <Findings findings={review(scenario)} bench={showsExtra('chain') ? bench : undefined} />
      </Card>{/if}
  </div>
  {#if showsExtra('chain')}<div class="editor"><ChainEditor {bench} hop={edited} onpick={pick} /></div>{/if}
</div>

<style>
  .lab,
  .main,
  .stage {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.75rem;
    min-width: 0;
  }
  .stage:not(.plotted) {
    flex: none;
  }
  .cards {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem;
  }
  .cards:not(:has(*)) {
    display: none;
  }
  .why,
  .totals,
  .controls {
    display: grid;
    min-width: 0;
  }
  .why {
    flex: 3 1 22rem;
    min-height: 11.5rem;
  }
  /* A budget wears the watermark's colour, but is no staircase. */
  .why :global([data-tone='watermark'] > h2 svg) {
    display: none;
  }
  :global([data-projector]) .why {
    min-height: 0;
  }
  .totals {
    flex: 1 1 11rem;
  }
  .controls {
    flex: 1 1 17rem;
    align-content: start;
    gap: 0.75rem 1.25rem;
    padding: 0.875rem 1.125rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .many {
    flex-basis: 24rem;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 13rem), 1fr));
  }
  /* The figures are those from before the edit. A short wait is not worth a flicker. */
  .summary[aria-busy='true'] {
    opacity: 0.55;
    transition: opacity 0s 0.2s;
  }
  code {
    color: var(--quiet);
    text-align: center;
  }
  /* A projector has width to spare and no height: the card stands beside the plot, its sum written downwards. */
  @container lab (width >= 42rem) {
    :global([data-projector]) .plotted:has(.why) {
      display: grid;
      grid-template-columns: minmax(0, 1fr) 12rem;
      gap: 0.375rem;

      .cards {
        display: contents;
      }
      .controls,
      .totals {
        grid-column: 1 / -1;
        order: 0;
      }
      .why :global(section) {
        padding: 0.625rem;
        font-size: 0.75rem;
        line-height: 1.3;
      }
      .why :global(p) {
        order: 1;
      }
      .why :global(.equation) {
        display: grid;
        grid-template-columns: auto 1fr;
        gap: 0 0.25rem;
        margin-top: 0;
        text-align: left;
      }
      .why :global(.equation > span) {
        grid-column: 2;
      }
      .why :global(small) {
        display: inline;
      }
      code {
        order: 2;
        overflow-wrap: anywhere;
      }
    }
  }
  @container lab (width >= 52rem) {
    .controls {
      order: -1;
    }
    .why:only-child {
      min-height: 10rem;
    }
  }
  @container lab (width >= 70rem) {
    .beside {
      flex-direction: row;
    }
    .editor {
      position: sticky;
      top: 0.75rem;
      flex: 0 0 20rem;
      max-height: calc(100dvh - 1.5rem);
      overflow-y: auto;
    }
    .alone {
      flex: none;
      min-height: min(100dvh - var(--bar-height) - 9.5rem, 46rem);
    }
  }
</style>
