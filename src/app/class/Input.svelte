<script lang="ts" generics="Value extends string | number | null">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Labelled from '../../ui/controls/Labelled.svelte';

  type Props = Omit<HTMLInputAttributes, 'value'> & {
    label: string;
    hint?: string;
    value: Value;
    large?: boolean;
  };
  let { label, hint, value = $bindable(), large = false, ...attributes }: Props = $props();
</script>

<Labelled {label} {hint}>
  {#snippet children(described)}
    <input
      class={['input', { large }]}
      autocomplete="off"
      spellcheck="false"
      {...attributes}
      {...described}
      bind:value
    />
  {/snippet}
</Labelled>

<style>
  .large {
    min-height: 2.75rem;
    padding-inline: 0.75rem;
    font-size: 1.0625rem;
  }
</style>
