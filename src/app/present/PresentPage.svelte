<!-- Puts the page on the projector, and keeps the lecture live for as long as its class is in the address. -->
<script lang="ts">
  import { api } from '../../client/api';
  import type { ClassDetails } from '../../protocol/classes';
  import { reading } from '../../ui/reading.svelte';
  import Notice from '../shell/Notice.svelte';
  import { place } from '../shell/place.svelte';
  import { PresenterClient } from './presenter-client.svelte';
  import Presenter from './Presenter.svelte';

  const classId = $derived(place.url.searchParams.get('class'));
  let lecture = $state.raw<PresenterClient>();
  let problem = $state('');

  $effect(() => {
    reading.projector = true;
  });
  $effect(() => () => {
    reading.projector = false;
    if (document.fullscreenElement) void document.exitFullscreen();
  });

  $effect(() => {
    if (!classId) return;
    let wanted = true;
    api<ClassDetails>('GET', `classes/${encodeURIComponent(classId)}`).then(
      (taught) => wanted && (lecture = new PresenterClient(taught)),
      (error: Error) => wanted && (problem = error.message),
    );
    return () => {
      wanted = false;
      lecture?.end();
      [lecture, problem] = [undefined, ''];
    };
  });
</script>

{#if problem || lecture?.socket.state === 'dismissed'}
  <Notice title="This window is not presenting">
    {problem || lecture?.socket.reason} <a href="teach">Go to your classes.</a>
  </Notice>
{:else if lecture || !classId}
  {#key lecture}<Presenter {lecture} />{/key}
{/if}
