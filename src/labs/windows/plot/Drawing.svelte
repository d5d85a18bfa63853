<!-- The plot of a short run, every part of it named. -->
<script lang="ts">
  import { untrack, type ComponentProps } from 'svelte';
  import type { Trace } from '../../../core/streaming';
  import type { Focus } from '../event-desk.svelte';
  import type { Slot } from './bands';
  import { showsClock } from './clock';
  import type { Frame } from './frame';
  import type { guidesOf } from './guides';
  import { spotsOf, type MarkOptions } from './marks';
  import Marks from './Marks.svelte';
  import { Sheet } from './sheet';
  import type * as Windowed from './windowed';

  type Props = MarkOptions &
    Pick<ComponentProps<typeof Marks>, 'movable' | 'option'> & {
      trace: Trace;
      position: number;
      frame: Frame;
      slots: Slot[];
      focus?: Focus;
      /** Without it there are only the events. */
      windowed?: typeof Windowed;
    };
  let { trace, position, frame, slots, focus, judged, key, previous, movable, option, windowed }: Props =
    $props();

  let guides = $state.raw<typeof guidesOf>();
  $effect(() => {
    if (trace.settings.partitions > 1 || trace.events.batch || showsClock(trace))
      void import('./guides').then((module) => (guides = module.guidesOf));
  });

  const scene = $derived(windowed?.sceneOf(trace, position, frame, { slots, judged, key, previous, guides }));
  const spots = $derived(
    scene?.spots ?? spotsOf(new Sheet(trace, position, frame), { judged, key, previous }),
  );

  // Only a single step forward is animated. Anything else, such as an edit, shows its result at once.
  let arriving = $state(-1);
  let drawnAt = untrack(() => position);
  $effect.pre(() => {
    void trace;
    arriving = position === drawnAt + 1 ? drawnAt : -1;
    drawnAt = position;
  });
</script>

{#if windowed && scene}<windowed.Windows {trace} {position} {frame} {scene} {focus} {arriving} />{/if}
<Marks {spots} {frame} focused={focus?.type === 'step' ? focus.index : -1} {arriving} {movable} {option} />
