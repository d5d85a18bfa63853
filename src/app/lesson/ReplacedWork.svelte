<!-- What was written for this step in another browser, and gave way to a later version. -->
<script lang="ts">
  let { versions = [] }: { versions?: readonly string[] } = $props();
</script>

{#if versions.length > 0}
  <details class="screen-only">
    <summary class="hint">Your earlier work on this step, from a merge of progress</summary>
    {#each versions as version, index (version)}
      <textarea class="input" aria-label="Earlier version {index + 1}" rows="6" readonly value={version}
      ></textarea>
    {/each}
  </details>
{/if}

<style>
  textarea {
    margin-top: 0.5rem;
    font-family: var(--mono);
  }
</style>
