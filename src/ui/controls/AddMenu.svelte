<!-- A button that asks which kind of thing to add. -->
<script lang="ts" generics="Value extends string">
  type Props = { label: string; options: Record<Value, string>; onchoose: (value: Value) => void };
  let { label, options, onchoose }: Props = $props();
  const id = $props.id();
</script>

<button class="button" popovertarget={id}>+ {label}</button>
<div {id} popover="auto" role="group" aria-label={label}>
  {#each Object.keys(options) as Value[] as option (option)}
    <button
      class="button plain"
      popovertarget={id}
      popovertargetaction="hide"
      onclick={() => onchoose(option)}
    >
      {options[option]}
    </button>
  {/each}
</div>

<style>
  div {
    min-width: 8rem;
    padding: 0.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--paper);
    color: var(--ink);
    box-shadow: var(--shadow);
  }
  /* Without anchor positioning the list opens in the middle of the screen. */
  @supports (position-area: bottom) {
    div {
      margin: 0.25rem 0;
      position-area: bottom span-right;
      position-try-fallbacks: flip-inline, flip-block;
    }
  }
  div button {
    display: flex;
    justify-content: start;
    width: 100%;
  }
</style>
