<!-- Hosts the desk's lab, and sees that a topic which the scene asks for is there. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Desk } from './desk.svelte';

  let { desk }: { desk: Desk } = $props();
  const caughtUp = $derived(desk.topic?.caughtUp);

  $effect(() => {
    const { prepare, view } = desk.scene ?? {};
    if (!prepare || !view?.topic || !caughtUp) return;
    const delivery = { topic: view.topic, ...prepare };
    untrack(() => {
      if (desk.topic?.records.length === 0) void desk.send(delivery);
    });
  });
</script>

{#if desk.problem}<p class="problem" role="alert">{desk.problem}</p>{/if}
{#if desk.open}
  {#key desk.open}
    {const { Lab, bench } = untrack(() => desk.open!)}
    <div data-lab={bench.json.kind}><Lab {bench} view={desk.view} /></div>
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
