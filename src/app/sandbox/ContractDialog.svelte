<script lang="ts">
  import type { Contract } from '../../core/kind';
  import Dialog from '../../ui/Dialog.svelte';
  import { download } from '../../ui/download';
  import { jsonText } from './files';

  let { contract, onclose }: { contract: Contract; onclose: () => void } = $props();
  const name = $derived(`${contract.json.scenario.kind}-contract`);
</script>

<Dialog title="Export contract" wide {onclose}>
  <p class="hint">
    The Markdown is for people. The JSON holds the same terms, the scenario and its tests:
    <code>tidemark run {name}.json</code> runs them, and <code>tidemark review</code> checks the design.
  </p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
  <pre role="group" aria-label="The contract as Markdown" tabindex="0">{contract.markdown}</pre>
  <div>
    <button class="button primary" onclick={() => download(`${name}.md`, contract.markdown, 'text/markdown')}>
      Save Markdown
    </button>
    <button class="button" onclick={() => download(`${name}.json`, jsonText(contract.json))}>
      Save JSON
    </button>
  </div>
</Dialog>

<style>
  pre {
    max-height: 55dvh;
    margin: 0;
    padding: 1rem;
    overflow: auto;
    border-radius: var(--radius-small);
    background: var(--sunken);
    font-size: 0.8125rem;
    white-space: pre-wrap;
  }
  div {
    display: flex;
    gap: 0.5rem;
  }
</style>
