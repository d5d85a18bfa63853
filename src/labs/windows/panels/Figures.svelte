<!-- A few numbers, each under its name. -->
<script lang="ts">
  import type { Tone } from '../../../core/why';
  import Glyph from '../../../ui/plot/Glyph.svelte';

  let { figures }: { figures: { label: string; value: string | number; tone?: Tone }[] } = $props();
</script>

<dl>
  {#each figures as { label, value, tone } (label)}
    <div>
      <dt class="hint">{label}</dt>
      <dd>
        {#if tone}<Glyph {tone} />{/if}
        {value.toLocaleString('en')}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(5.25rem, 1fr));
    gap: 0.375rem 0.5rem;
    line-height: 1.3;
  }
  dt {
    font-size: 0.75rem;
  }
  dd {
    font-size: 0.9375rem;
    font-weight: 600;
    white-space: nowrap;
  }
</style>
