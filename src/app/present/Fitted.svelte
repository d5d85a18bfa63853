<!-- Shrinks what it holds until all of it shows, since a clicker cannot scroll. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { largest = 1, label, children }: { largest?: number; label: string; children: Snippet } = $props();

  const SMALLEST = 0.6;

  function fit(box: HTMLElement) {
    const content = box.firstElementChild as HTMLElement;
    const from = largest;
    const shrink = () => {
      for (let zoom = from; zoom >= SMALLEST; zoom -= 0.04) {
        content.style.zoom = String(zoom);
        if (box.scrollHeight <= box.clientHeight) break;
      }
    };
    const [resized, changed] = [new ResizeObserver(shrink), new MutationObserver(shrink)];
    resized.observe(box, { box: 'border-box' });
    changed.observe(content, { childList: true, subtree: true });
    return () => [resized, changed].forEach((observer) => observer.disconnect());
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
<section aria-label={label} tabindex="0" {@attach fit}><div>{@render children()}</div></section>

<style>
  section {
    display: grid;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  div {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
    min-width: 0;
  }
</style>
