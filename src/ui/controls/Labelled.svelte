<!-- A control's label above it, and its hint or refusal beneath. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  type Props = {
    label: string;
    hideLabel?: boolean;
    hint?: string;
    problem?: string;
    children: Snippet<[{ id: string; 'aria-invalid': boolean; 'aria-describedby': string | undefined }]>;
  };
  let { label, hideLabel = false, hint, problem, children }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id} class={hideLabel ? 'unseen' : 'hint'}>{label}</label>
  {@render children({
    id,
    'aria-invalid': Boolean(problem),
    'aria-describedby': (problem ?? hint) && `${id}-note`,
  })}
  {#if problem}
    <p id="{id}-note" class="problem" role="alert">{problem}</p>
  {:else if hint}
    <p id="{id}-note" class="hint">{hint}</p>
  {/if}
</div>

<style>
  div {
    position: relative;
    display: grid;
    align-content: start;
    gap: 0.125rem;
    min-width: 0;
  }
</style>
