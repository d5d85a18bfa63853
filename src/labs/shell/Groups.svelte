<!-- Groups of controls, one under another. Those with a title fold. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Icon from '../../ui/Icon.svelte';
  import Controls from './Controls.svelte';
  import type { LabState, NamedControl } from './state.svelte';

  type Group = { title?: string; note?: string; folded?: boolean; controls: readonly NamedControl[] };
  let { lab, groups }: { lab: Pick<LabState, 'change'>; groups: readonly Group[] } = $props();
</script>

{#each groups as group, place (place)}
  {#if group.controls.length === 0}
    <!-- Nothing in it applies to this scenario. -->
  {:else if group.title}
    {const startsOpen = untrack(() => !group.folded)}
    <details open={startsOpen}>
      <summary>{group.title} <span class="hint">{group.note}</span> <Icon name="down" /></summary>
      <div><Controls {lab} controls={group.controls} /></div>
    </details>
  {:else}
    <div><Controls {lab} controls={group.controls} /></div>
  {/if}
{/each}

<style>
  div {
    display: grid;
    gap: 0.625rem;
    padding: 0.875rem var(--inset, 1rem);
  }
  :is(div, details) + :is(div, details) {
    border-top: 1px solid var(--line);
  }
  details > div {
    padding-top: 0;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 2.75rem;
    padding: 0 var(--inset, 1rem);
    outline-offset: -2px;
    font-size: 0.8125rem;
    font-weight: 600;
  }
  span {
    margin-left: auto;
    font-weight: 400;
  }
  [open] summary :global(svg) {
    rotate: 180deg;
  }
</style>
