<!-- One tap from a question to each card of its lab. Not shown while the whole lab is in view beside it. -->
<script lang="ts">
  import { goTo, partsOf } from './ways';

  let parts = $state.raw<ReturnType<typeof partsOf>>([]);
  let overflows = $state(false);

  function watch(links: HTMLElement) {
    const lab = links.closest('.split')?.querySelector(':scope > .lab');
    const scroller = lab?.firstElementChild;
    if (!lab || !scroller) return;
    const sizes = new ResizeObserver(() => (overflows = scroller.scrollHeight > scroller.clientHeight + 24));
    function list() {
      const found = partsOf(lab!);
      const isSame = ({ card, name }: (typeof found)[number], at: number) =>
        card === parts[at]?.card && name === parts[at].name;
      if (found.length === parts.length && found.every(isSame)) return;
      parts = found;
      sizes.disconnect();
      for (const part of [scroller!, ...found.map(({ card }) => card)]) sizes.observe(part);
    }
    const changes = new MutationObserver(list);
    changes.observe(lab, { childList: true, subtree: true, attributeFilter: ['aria-label'] });
    queueMicrotask(list);
    return () => {
      changes.disconnect();
      sizes.disconnect();
    };
  }
</script>

<div
  class={['links screen-only', { overflows }]}
  role="group"
  aria-label="In the lab"
  hidden={parts.length === 0}
  {@attach watch}
>
  <span class="hint" aria-hidden="true">In the lab:</span>
  {#each parts as { card, name } (card)}
    <button type="button" class="button" aria-label="Go to {name}" onclick={() => goTo(card)}>{name}</button>
  {/each}
</div>

<style>
  .links:not([hidden]) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }
  button {
    padding-inline: 0.625rem;
    white-space: normal;
  }
  /* Split.svelte has the lab beside the text from this width. */
  @container (width >= 56rem) {
    .links:not([hidden], .overflows) {
      display: none;
    }
  }
</style>
