<!-- Draws a host's lab, and sees that the topic which its setup asks for is there. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { LabHost } from './lab-host.svelte';

  let { host }: { host: LabHost } = $props();
  const caughtUp = $derived(host.topic?.caughtUp);

  $effect(() => {
    const { prepare, view } = host.setup ?? {};
    if (!prepare || !view?.topic || !caughtUp) return;
    const delivery = { topic: view.topic, ...prepare };
    untrack(() => {
      if (host.topic?.records.length === 0) void host.send(delivery);
    });
  });
</script>

{#if host.problem}<p class="problem" role="alert">{host.problem}</p>{/if}
{#if host.open}
  {#key host.open}
    {const { Lab, bench } = untrack(() => host.open!)}
    <div data-lab={bench.json.kind}><Lab {bench} view={host.view} bind:shown={host.shown} /></div>
  {/key}
{/if}

<style>
  div {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    min-width: 0;
    container: lab / inline-size;
  }
</style>
