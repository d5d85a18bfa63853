<!-- Open while it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  type Props = { title: string; onclose: () => void; wide?: boolean; children: Snippet };
  let { title, onclose, wide = false, children }: Props = $props();

  let dialog: HTMLDialogElement;
  $effect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // The browser gives the focus back when a dialog closes, but not when it is removed.
    return () => document.activeElement === document.body && opener?.focus();
  });
</script>

<dialog class={{ wide }} bind:this={dialog} aria-label={title} closedby="any" {onclose}>
  <header>
    <h2>{title}</h2>
    <button class="button plain icon" aria-label="Close" onclick={() => dialog.close()}>
      <Icon name="close" />
    </button>
  </header>
  {@render children()}
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    gap: 1rem;
    width: min(28rem, 100vw - 1rem);
    max-width: none;
    padding: 1rem 1.25rem 1.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
    color: inherit;
    box-shadow: var(--shadow);
  }
  dialog.wide {
    width: min(56rem, 100vw - 1rem);
  }
  dialog::backdrop {
    background: rgb(14 17 22 / 0.35);
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  h2 {
    font-size: 1.125rem;
  }
</style>
