<!-- Fits the page to the projector, and keeps the lecture live for as long as its class is in the address. -->
<script lang="ts">
  import { innerHeight, innerWidth } from 'svelte/reactivity/window';
  import { api } from '../../client/api';
  import type { ClassDetails } from '../../protocol/classes';
  import { clamp } from '../../ui/plot/scale';
  import { reading } from '../../ui/reading.svelte';
  import Notice from '../shell/Notice.svelte';
  import { place } from '../shell/place.svelte';
  import { Podium } from './podium.svelte';
  import Presenter from './Presenter.svelte';

  /** The screen is laid out as if it had at least these pixels, so type is the same size on any wall. */
  const STAGE = { width: 960, height: 540 };

  const classId = $derived(place.url.searchParams.get('class'));
  let podium = $state.raw<Podium>();
  let problem = $state('');

  $effect(() => {
    reading.projector = true;
    reading.fitted = clamp(
      Math.min(innerWidth.current! / STAGE.width, innerHeight.current! / STAGE.height),
      1,
      6,
    );
  });
  $effect(() => () => {
    [reading.projector, reading.fitted] = [false, undefined];
    if (document.fullscreenElement) void document.exitFullscreen();
  });

  $effect(() => {
    if (!classId) return;
    let wanted = true;
    api<ClassDetails>('GET', `classes/${encodeURIComponent(classId)}`).then(
      (taught) => wanted && (podium = new Podium(taught)),
      (error: Error) => wanted && (problem = error.message),
    );
    return () => {
      wanted = false;
      podium?.end();
      [podium, problem] = [undefined, ''];
    };
  });
</script>

{#if problem || podium?.line.state === 'dismissed'}
  <Notice title="This window is not presenting">
    {problem || podium?.line.reason} <a href="teach">Go to your classes.</a>
  </Notice>
{:else if podium || !classId}
  {#key podium}<Presenter {podium} />{/key}
{/if}
