<!-- Headline figures, each with the baseline's in brackets if there is one. -->
<script lang="ts">
  type Figures = Record<string, string>;
  let { figures, other }: { figures: Figures; other?: Figures } = $props();
</script>

<dl>
  {#each Object.entries(figures) as [label, value] (label)}
    <div>
      <dt class="hint">{label}</dt>
      <dd>
        <b>{value}</b>
        {#if other}<span class="hint">({other[label]})</span>{/if}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(var(--figure-width, 8.5rem), 1fr));
    gap: 0.375rem 0.75rem;
  }
  dd {
    line-height: 1.25;
  }
  b {
    font-size: 1.125rem;
    font-weight: 600;
  }
</style>
