<!-- Text to take away. Where the browser withholds the clipboard, the text is selected instead. -->
<script lang="ts">
  import Labelled from './Labelled.svelte';

  let { label, value, hint }: { label: string; value: string; hint?: string } = $props();

  let field = $state<HTMLInputElement>();
  let outcome = $state<string>();

  async function copy() {
    field?.select();
    try {
      await navigator.clipboard.writeText(value);
      outcome = 'Copied.';
    } catch {
      outcome = 'Selected. Copy it with the keyboard or a long press.';
    }
  }
</script>

<Labelled {label} {hint}>
  {#snippet children(described)}
    <div>
      <input
        class="input"
        readonly
        {value}
        {...described}
        bind:this={field}
        onfocus={() => field?.select()}
      />
      <button class="button" aria-label="Copy: {label}" onclick={copy}>Copy</button>
    </div>
    <span class="hint" role="status">{outcome}</span>
  {/snippet}
</Labelled>

<style>
  div {
    display: flex;
    gap: 0.375rem;
  }
  input {
    font-family: var(--mono);
  }
</style>
