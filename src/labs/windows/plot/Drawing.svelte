<!-- The plot of a short run, every part of it named. -->
<script lang="ts">
  import { untrack, type ComponentProps } from 'svelte';
  import { windowsOf } from '../../../core/windows/members';
  import type { Trace } from '../../../core/windows/trace';
  import type { Focus } from '../desk.svelte';
  import type { Slot } from './bands';
  import Bands from './Bands.svelte';
  import Brackets from './Brackets.svelte';
  import { showsClock } from './clock';
  import { TAIL, type Frame } from './frame';
  import type { guidesOf } from './guides';
  import type { MarkOptions } from './marks';
  import Marks from './Marks.svelte';
  import { sceneOf } from './scene';
  import Staircase from './Staircase.svelte';
  import Tags from './Tags.svelte';

  type Props = MarkOptions &
    Pick<ComponentProps<typeof Marks>, 'movable' | 'option'> & {
      trace: Trace;
      position: number;
      frame: Frame;
      slots: Slot[];
      focus?: Focus;
    };
  let { trace, position, frame, slots, focus, judged, key, previous, movable, option }: Props = $props();
  const id = $props.id();

  let guides = $state.raw<typeof guidesOf>();
  $effect(() => {
    if (trace.settings.partitions > 1 || trace.events.batch || showsClock(trace))
      void import('./guides').then((module) => (guides = module.guidesOf));
  });

  const scene = $derived(sceneOf(trace, position, frame, { slots, judged, key, previous, guides }));
  const focused = (type: Focus['type']) => (focus?.type === type ? focus.index : -1);
  const lit = $derived.by(() => {
    if (focus?.type === 'row') return [trace.rows.window[focus.index]];
    return focus?.type === 'step' && scene.stacked ? windowsOf(trace, focus.index) : [focused('window')];
  });

  // Only a single step forward is animated. Anything else, such as an edit, shows its result at once.
  let arriving = $state(-1);
  let drawnAt = untrack(() => position);
  $effect.pre(() => {
    void trace;
    arriving = position === drawnAt + 1 ? drawnAt : -1;
    drawnAt = position;
  });
  const freshY = $derived(arriving < 0 ? undefined : frame.y(arriving + TAIL));
</script>

<g aria-hidden="true">
  <clipPath {id}>
    {#key position}
      <rect
        class={{ unrolls: arriving >= 0 }}
        style:--row="{frame.y(0) - frame.y(1)}px"
        width="100%"
        height={frame.y(position + TAIL) + 1}
      />
    {/key}
  </clipPath>
  <g clip-path="url(#{id})">
    <Bands bands={scene.bands} overlap={scene.stacked} lit={focus?.type === 'step' ? [] : lit} />
  </g>
  <Brackets brackets={scene.brackets} {frame} stacked={scene.stacked} {lit} />
  <g class="inert">
    <Staircase treads={scene.ghost} left={frame.left} look="ghost" />
    {#each scene.guides as { treads, left, look }, index (index)}<Staircase
        {treads}
        left={left ?? frame.left}
        {look}
      />{/each}
    <Staircase treads={scene.treads} left={frame.left} {freshY} />
    {#each scene.notes as { text, x, y, tone, step } (`${x} ${y} ${text}`)}
      <text {x} {y} data-tone={tone} class={{ arriving: step === arriving && arriving >= 0 }}>{text}</text>
    {/each}
  </g>
  <Tags tags={scene.tags} unit={frame.unit} focused={focused('row')} {arriving} />
</g>
<Marks spots={scene.spots} {frame} focused={focused('step')} {arriving} {movable} {option} />

<style>
  .inert {
    pointer-events: none;
  }
  text {
    fill: var(--tone-text);
    font-weight: 500;
    text-anchor: middle;
  }
  [data-tone='plain'] {
    fill: var(--quiet);
  }
  [data-tone='watermark'] {
    font-weight: 600;
  }
  .arriving {
    animation: appear calc(300ms * var(--pace)) calc(550ms * var(--pace)) backwards;
  }
  .unrolls {
    animation: unroll calc(450ms * var(--pace)) calc(300ms * var(--pace)) ease-out backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  @keyframes unroll {
    from {
      transform: translateY(var(--row));
    }
  }
</style>
