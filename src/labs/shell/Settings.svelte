<!-- The sandbox's controls, and the buttons that open further panels. -->
<script lang="ts">
  import Groups from './Groups.svelte';
  import type { AnyDefinition, LabState } from './state.svelte';

  let { lab, definition }: { lab: LabState; definition: AnyDefinition } = $props();

  const groups = $derived(
    (definition.sandbox.side?.(lab) ?? []).map((group) => ({
      ...group,
      controls: lab.controlsNamed(group.controls),
    })),
  );
  const further = $derived(Object.entries(definition.panels).filter(([, { button }]) => button));
</script>

<section aria-label="Settings">
  {#key lab.view}<Groups {lab} {groups} />{/key}
  {#if further.length > 0}
    <div role="group" aria-label="More views">
      <h2>More views</h2>
      {#each further as [name, { button }] (name)}
        <button class="button" aria-pressed={lab.isOpen(name)} onclick={() => lab.toggle(name)}>
          {button}
        </button>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    flex: 1 0 auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  section:not(:has(:global(*))) {
    display: none;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.375rem;
    padding: 0.875rem 1rem;
  }
  div:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  h2 {
    width: 100%;
    margin-bottom: 0.25rem;
    font-size: 0.8125rem;
  }
  .button {
    padding: 0 0.5625rem;
  }
</style>
