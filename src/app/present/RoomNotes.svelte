<!-- What the notes window shows when no lesson is open: how to run the room, and the keys. -->
<script lang="ts">
  let { inRoom }: { inRoom: boolean } = $props();

  const KEYS = {
    J: 'How to join',
    R: 'The room',
    V: 'Second vote',
    D: 'Detour',
    L: 'Lab only',
    B: 'Blank the screen',
    M: 'Menu',
    F: 'Full screen (in the other window)',
  };
</script>

{#if inRoom}
  <ol>
    <li>Let everyone sell for half a minute, with no lateness.</li>
    <li>Have one side of the audience go offline, sell, and come back. Ask whose sale was dropped.</li>
    <li>Pause. Each press of Next adds lateness: go on until their phones say “counted”.</li>
    <li>Clear, allow fast clocks under Tills, and ask for one volunteer to set theirs fast.</li>
  </ol>
{:else}
  <p class="quiet">A lesson’s notes and answers show here. The clicker works in this window too.</p>
{/if}
<dl>
  {#each Object.entries(KEYS) as [key, does] (key)}
    <dt>{key}</dt>
    <dd>{does}</dd>
  {/each}
</dl>

<style>
  ol {
    display: grid;
    gap: 0.5rem;
    margin: 0;
    padding-left: 1.5rem;
  }
  dl {
    display: grid;
    grid-template-columns: 1.75rem 1fr;
    gap: 0.375rem 0.75rem;
    margin: 0;
    font-size: 0.9375rem;
  }
  dt {
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    font-weight: 600;
    text-align: center;
  }
  dd {
    margin: 0;
    color: var(--quiet);
  }
</style>
