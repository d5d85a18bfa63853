<!-- The plot of a short run, every part of it named. -->
<script lang="ts">
  import { untrack, type ComponentProps } from 'svelte';
  import type { Trace } from '../../../core/streaming';
  import type { Focus } from '../../events/event-lab.svelte';
  import type { Slot } from './bands';
  import type { Frame } from './frame';
  import { layoutOf } from './layout';
  import { spotsOf, type MarkOptions } from './marks';
  import Marks from './Marks.svelte';
  import { Sheet } from './sheet';
  import Windows from './Windows.svelte';

  type Props = MarkOptions &
    Pick<ComponentProps<typeof Marks>, 'movable' | 'option'> & {
      trace: Trace;
      position: number;
      frame: Frame;
      slots: Slot[];
      focus?: Focus;
      /** Without it there are only the events. */
      windowed: boolean;
    };
  let { trace, position, frame, slots, focus, judged, key, previous, movable, option, windowed }: Props =
    $props();

  const layout = $derived(
    windowed ? layoutOf(trace, position, frame, { slots, judged, key, previous }) : undefined,
  );
  const spots = $derived(
    layout?.spots ?? spotsOf(new Sheet(trace, position, frame), { judged, key, previous }),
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

{#if layout}<Windows {trace} {position} {frame} {layout} {focus} {arriving} />{/if}
<Marks {spots} {frame} focused={focus?.type === 'step' ? focus.index : -1} {arriving} {movable} {option} />
