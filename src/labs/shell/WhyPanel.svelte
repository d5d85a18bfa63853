<script lang="ts">
  import WhyCard from '../../ui/WhyCard.svelte';
  import type { AnyDefinition, LabState } from './state.svelte';

  let { lab, why }: { lab: LabState; why: AnyDefinition['why'] } = $props();

  const withheld = $derived(why.tells && lab.locked);

  /** A card that shrank again would move the plot, and with it the mark, from under the pointer. */
  function neverShrink(card: HTMLElement) {
    let width = 0;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const tallest = contentRect.width === width ? `${contentRect.height}px` : '';
      width = contentRect.width;
      requestAnimationFrame(() => card.style.setProperty('--tallest', tallest));
    });
    observer.observe(card);
    return () => observer.disconnect();
  }
</script>

<div class="why wide" data-panel="why" {@attach neverShrink}>
  <WhyCard
    why={withheld ? undefined : lab.why}
    glyph={lab.why?.tone !== why.noGlyphFor}
    prompt={withheld ? 'Make your prediction first. The reasons will appear here.' : why.prompt}
  >
    {#if !withheld}<why.footer {lab} />{/if}
  </WhyCard>
</div>

<style>
  div {
    display: grid;
    min-width: 0;
    scroll-margin-block: 4.5rem;
  }
</style>
