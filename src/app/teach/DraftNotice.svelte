<script lang="ts">
  import Warning from '../class/Warning.svelte';
  import type { Draft } from './draft.svelte';

  let { draft }: { draft: Draft<object> } = $props();

  function discard({ currentTarget }: { currentTarget: HTMLButtonElement }) {
    currentTarget.form?.querySelector<HTMLElement>('input, textarea')?.focus();
    draft.discard();
  }
</script>

{#if draft.restored}
  <Warning>
    Your unsaved changes are back.
    {#if draft.restored === 'overtaken'}Other values have been saved since, and yours would replace them.{/if}
    <button class="button" type="button" onclick={discard}>Discard my changes</button>
  </Warning>
{/if}
