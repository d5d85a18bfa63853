<!-- Every control of the sandbox: the main ones in sight, the rest folded. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { canRepartition, type Settings, type Trace } from '../../../core/streaming';
  import type { WindowsJson } from '../../../core/windows/scenario/schema';
  import Icon from '../../../ui/Icon.svelte';
  import type { Workbench } from '../../../ui/workbench.svelte';
  import { onShow } from '../../on-show';
  import Controls from './Controls.svelte';

  type Props = { bench: Workbench<WindowsJson, Trace>; panels: readonly string[] };
  let { bench, panels = $bindable() }: Props = $props();

  const SHAPE = ['size', 'step', 'gap', 'unit', 'zone', 'every'].map((field) => `window.${field}`);
  const GUARD = ['clockGuard', 'clockGuard.ahead', 'clockGuard.behind'];
  const GROUPS = {
    'Watermark and partitions': [
      'watermark',
      'watermark.interval',
      'partitions',
      'repartition',
      'idleTimeout',
      'emptyBatches',
    ],
    'Late data and rows': ['latePolicy', 'early', 'emit', 'panes', 'aggregate'],
    'Clock and alignment': ['clock', ...GUARD, 'replay', 'replay.speed', 'window.offset'],
    'Seeded stream': ['count', 'every', 'disorder', 'keys', 'seed'].map((field) => `stream.${field}`),
  };
  const VIEWS = {
    curve: 'Waiting curve',
    totals: 'Totals',
    lanes: 'Partitions',
    downstream: 'Downstream sum',
    outputs: 'Output topics',
    code: 'Code',
    compare: 'Compare engines',
  };

  // The group that a preset is about starts open.
  const startsOpen = untrack(
    () => Object.entries(GROUPS).find(([, names]) => names.some((name) => name in bench.json))?.[0],
  );
  const { settings } = $derived(bench.trace);
  const isShown = (name: string) => panels.some((panel) => panel.startsWith(name));
  const toggle = (name: string) =>
    (panels = isShown(name) ? panels.filter((panel) => !panel.startsWith(name)) : [...panels, name]);

  const applies = (name: string) => name !== 'repartition' || canRepartition(settings) || isShown('compare');

  $effect(() => {
    const mine = (onShow.panels = () => panels);
    return () => {
      if (onShow.panels === mine) onShow.panels = undefined;
    };
  });

  // A setting whose effect lies in a panel brings that panel up.
  const panelFor = ({ latePolicy, partitions }: Settings) =>
    ({ 'side-output': 'outputs', retract: 'downstream' })[latePolicy as string] ??
    (partitions > 1 && 'lanes');
  const needed = $derived(panelFor(settings));
  let offered = untrack(() => needed);
  $effect(() => {
    if (needed && needed !== offered) untrack(() => isShown(needed) || toggle(needed));
    offered = needed;
  });
</script>

<section aria-label="Settings">
  <div class="group">
    <div class="pair"><Controls {bench} names={['engine', 'window.type']} /></div>
    <Controls {bench} names={[...SHAPE, 'maxDelay', 'allowedLateness']} />
  </div>
  {#each Object.entries(GROUPS) as [title, names] (title)}
    {#if settings.stream || title !== 'Seeded stream'}
      <details open={title === startsOpen}>
        <summary>{title} <Icon name="down" /></summary>
        <div class="group"><Controls {bench} names={names.filter(applies)} /></div>
      </details>
    {/if}
  {/each}
  <div class="views" role="group" aria-label="More views">
    <h2>More views</h2>
    {#each Object.entries(VIEWS) as [name, title] (name)}
      <button class="button" aria-pressed={isShown(name)} onclick={() => toggle(name)}>{title}</button>
    {/each}
  </div>
</section>

<style>
  section {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .group,
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(13rem, 100%), 1fr));
    gap: 0.625rem 1.5rem;
  }
  .group {
    padding: 0.875rem 1rem;
  }
  .pair {
    grid-template-columns: 9fr 7fr;
    column-gap: 0.5rem;
  }
  /* A note or a refusal needs the whole width. */
  .pair:has(:global(p)) {
    grid-template-columns: 1fr;
  }
  details,
  .views {
    border-top: 1px solid var(--line);
  }
  details .group {
    padding-top: 0;
  }
  summary,
  h2 {
    font-size: 0.8125rem;
    font-weight: 600;
  }
  summary {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 2.75rem;
    padding: 0 1rem;
    outline-offset: -2px;
  }
  [open] summary :global(svg) {
    rotate: 180deg;
  }
  .views {
    display: flex;
    flex-wrap: wrap;
    gap: 0.375rem;
    padding: 0.875rem 1rem;
  }
  h2 {
    width: 100%;
    margin-bottom: 0.25rem;
  }
  .button {
    padding: 0 0.5625rem;
  }
  @container lab (width >= 62rem) {
    section {
      position: absolute;
      inset: 0;
      contain: strict;
      overflow-y: auto;
      scrollbar-width: thin;
    }
  }
</style>
