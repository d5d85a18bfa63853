<!-- For an author at the server's own machine: reloads the page on each save, or shows what is wrong. -->
<script lang="ts">
  let faults = $state.raw<string[]>([]);

  $effect(() => {
    const changes = new EventSource('course/changes');
    changes.addEventListener('faults', ({ data }) => (faults = JSON.parse(data)));
    changes.addEventListener('saved', () => location.reload());
    return () => changes.close();
  });
</script>

{#if faults.length > 0}
  <div class="screen-only" role="alert">
    <b>A lesson with a fault stays as it last worked.</b>
    <button class="button" onclick={() => (faults = [])}>Hide</button>
    {#each faults as fault, index (index)}<pre>{fault}</pre>{/each}
  </div>
{/if}

<style>
  div {
    position: fixed;
    right: 1rem;
    bottom: 1rem;
    z-index: 30;
    width: min(44rem, 100% - 2rem);
    max-height: 40dvh;
    padding: 1rem;
    overflow-y: auto;
    border: 1px solid var(--dropped);
    border-radius: var(--radius);
    background: var(--paper);
    box-shadow: var(--shadow);
  }
  button {
    float: right;
  }
  pre {
    white-space: pre-wrap;
  }
</style>
