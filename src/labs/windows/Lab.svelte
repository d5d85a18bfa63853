<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { Trace } from '../../core/streaming';
  import type { WindowsJson } from '../../core/windows/scenario/schema';
  import { whyNoRow } from '../../core/windows/why/no-row';
  import { reading } from '../../ui/reading.svelte';
  import Transport from '../../ui/transport/Transport.svelte';
  import WhyCard from '../../ui/WhyCard.svelte';
  import type { LabProps } from '../lab';
  import { Desk } from './desk.svelte';
  import { explain } from './explain';
  import { shortened, stepName } from './names';
  import Stage from './panels/Stage.svelte';
  import Strip from './topic/Strip.svelte';
  import Follower from './topic/Follower.svelte';

  let { bench, view }: LabProps<WindowsJson, Trace> = $props();

  const USUAL_PANELS = ['topic', 'plot', 'why', 'rows'];
  const CARDS = ['rows', 'curve', 'totals', 'downstream', 'lanes', 'outputs', 'code'] as const;
  /** These speak of the whole run, which would give a prediction away. */
  const TELLING = ['curve', 'totals', 'outputs'];

  const desk = new Desk(() => ({ bench, view }));
  const touch = new MediaQuery('(pointer: coarse), (width < 40rem)');

  $effect.pre(() => {
    void [bench, view];
    untrack(() => desk.cue());
  });

  let panels = $derived(view.panels ?? USUAL_PANELS);
  const shows = (name: string) => panels.includes(name) && !(view.locked && TELLING.includes(name));
  const layers = $derived((['plot', 'buckets', 'timeline'] as const).find(shows));
  // A projector has room for the strip only where the order of records is the subject.
  const hasStrip = $derived(shows('topic') && !(reading.projector && layers && layers !== 'timeline'));
  const comparing = $derived(panels.some((name) => name.startsWith('compare')));
  const hasWhy = $derived(shows('why') && !comparing);
  const controls = $derived(
    (view.controls ?? (reading.projector ? ['maxDelay', 'allowedLateness'] : undefined))?.filter(
      (name) => !/^(events|topic)/.test(name),
    ),
  );
  const cards = $derived(
    CARDS.filter(shows).filter((name) =>
      name === 'rows'
        ? !comparing && !(reading.projector && controls?.length)
        : name !== 'code' || !comparing,
    ),
  );

  const step = $derived(desk.focused('step'));
  const why = $derived(
    desk.owed && !desk.hovered
      ? whyNoRow(desk.trace, desk.position, desk.owed)
      : desk.focus && explain(desk.trace, desk.position, desk.focus),
  );
  let whyCard = $state<HTMLElement>();
  const asked = $derived(!!desk.owed);
  $effect(() => {
    if (asked) whyCard?.scrollIntoView({ block: 'nearest' });
  });

  function nameOf(position: number) {
    if (position > desk.playhead.limit) return '?';
    return position ? shortened(stepName(desk.trace, position - 1), 9) : 'start';
  }

  /** A card that shrank again would move the plot, and with it the mark, from under the pointer. */
  function neverShrink(card: HTMLElement) {
    let width = 0;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const tallest = contentRect.width === width ? `${contentRect.height}px` : '';
      width = contentRect.width;
      requestAnimationFrame(() => card.style.setProperty('--tallest', tallest));
    });
    observer.observe(card);
    return () => observer.disconnect();
  }
</script>

{#snippet nudges()}
  {#if touch.current && desk.canEdit(step)}
    {#await import('./panels/Nudges.svelte') then { default: Nudges }}<Nudges {desk} {step} named />{/await}
  {/if}
{/snippet}

{#snippet transport()}
  {#if !hasWhy}<div class="nudges">{@render nudges()}</div>{/if}
  {#if bench.progress !== undefined}<progress value={bench.progress} aria-label="Running the scenario"
    ></progress>{/if}
  <Transport
    playhead={desk.playhead}
    name={nameOf}
    announcement={desk.hovered ? undefined : layers === 'plot' ? why?.sentence : nameOf(desk.position)}
    history={view.controls?.length === 0 ? undefined : bench}
  />
{/snippet}

{#if view.topic}
  <Follower {desk} topic={view.topic} />
{/if}

<div class={['windows', { projector: reading.projector, stacked: hasStrip }]}>
  <div class="main">
    {#if hasStrip}<Strip {desk} judged={layers === 'plot' || comparing} />{/if}
    {#if comparing}
      {#await import('./panels/Compare.svelte') then { default: Compare }}
        <Compare {desk} bind:panels footer={transport} />
      {/await}
    {:else if layers}
      <Stage {desk} {layers} footer={transport} />
    {/if}
    <div class="deck">
      {#if controls?.length}
        <section class="controls" aria-label="Controls">
          {#await import('./controls/Controls.svelte') then { default: Controls }}
            <Controls {bench} names={controls} large={controls.length === 1} />
          {/await}
        </section>
      {/if}
      {#if hasWhy}
        <div class="why" bind:this={whyCard} {@attach !reading.projector && neverShrink}>
          <WhyCard
            {why}
            prompt="Point at an event, a window or a row, or step forward, and its reason shows here."
          >
            {@render nudges()}
          </WhyCard>
        </div>
      {/if}
      {#if cards.length}
        {#await import('./panels/Cards.svelte') then { default: Cards }}<Cards
            {desk}
            names={cards}
            explains={hasWhy && !view.locked}
          />{/await}
      {/if}
    </div>
  </div>
  {#if !controls}
    <div class="side screen-only">
      {#await import('./controls/Settings.svelte') then { default: Settings }}<Settings
          {bench}
          bind:panels
        />{/await}
    </div>
  {/if}
</div>

<style>
  .windows,
  .main {
    display: flex;
    flex: 1;
    gap: 0.75rem;
    min-width: 0;
  }
  .main {
    flex-direction: column;
  }
  .deck {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem;
  }
  .deck:not(:has(*)) {
    display: none;
  }
  .deck > :global(*) {
    flex: 1 1 18rem;
    min-height: 12.5rem;
  }
  .deck > :global(:only-child:has(dl, ul)) {
    min-height: 0;
  }
  .deck > .why {
    display: grid;
    flex: 2 1 20rem;
    min-height: var(--tallest, 12.5rem);
  }
  .deck > .why:only-child {
    min-height: var(--tallest, 9.5rem);
  }
  .deck > .controls {
    display: grid;
    flex: 0.5 1 15rem;
    align-content: start;
    gap: 0.625rem;
    padding: 0.9375rem 1.125rem 0.875rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .controls:not(:only-child) > :global(.large:only-child) {
    grid-template-columns: 1fr;
    align-content: space-between;
  }
  .deck > .controls:has(> :global(.large:only-child)) {
    align-content: stretch;
  }
  .deck > .controls:only-child {
    flex-grow: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
    column-gap: 1.5rem;
    min-height: 0;
  }
  .nudges:has(:global(*)) {
    padding: 0 0.75rem 0.5rem;
  }
  .side {
    position: relative;
    width: 17.5rem;
  }
  progress {
    width: 100%;
    height: 0.375rem;
    margin-top: -0.375rem;
    accent-color: var(--ink);
  }
  @container lab (width < 62rem) {
    .windows {
      flex-direction: column;
    }
    .side {
      width: auto;
    }
  }
  @container lab (width < 40rem) {
    .windows {
      --plot-height: 21rem;
      gap: 0.5rem;
    }
    /* One column, with the settings nearer to the plot than the further panels are. */
    .main,
    .deck {
      display: contents;
    }
    .deck > :global(*) {
      flex: none;
      order: 2;
      min-height: 0;
    }
    .deck > .why,
    .deck > .controls,
    .deck > .controls:only-child {
      flex: none;
      order: 0;
      scroll-margin-block: 4.5rem;
    }
  }
  @container lab (width >= 40rem) {
    .projector .main {
      --plot-height: 12rem;
      flex-direction: row;
      gap: 0.375rem;
    }
    .projector .deck {
      flex-flow: column;
      gap: 0.375rem;
      width: 31%;
      overflow-y: auto;
      contain: size;
      scrollbar-width: thin;
    }
    .projector.stacked .main {
      display: grid;
      grid-template: auto 1fr / minmax(0, 1fr) auto;
    }
    .projector.stacked .main > :global(:first-child) {
      grid-column: 1 / -1;
    }
    .projector.stacked .deck {
      width: 31cqw;
    }
    .projector .controls :global(p.hint) {
      display: none;
    }
    .projector .deck > .controls {
      gap: 0;
      padding-block: 0.5rem;
    }
    .projector .deck > :global(*) {
      flex: none;
      min-height: 0;
    }
    .projector .deck > .why {
      flex-grow: 1;
    }
  }
</style>
