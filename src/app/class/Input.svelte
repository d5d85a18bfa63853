<script lang="ts" generics="Value extends string | number | null">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { problemSentence } from '../../core/problem';
  import Labelled from '../../ui/controls/Labelled.svelte';
  import { getRefusedFields, nameOf } from './refused-fields';

  type Props = Omit<HTMLInputAttributes, 'value'> & {
    name: string;
    label: string;
    hint?: string;
    value: Value;
    large?: boolean;
  };
  let { label, hint, value = $bindable(), large = false, ...attributes }: Props = $props();

  const refusedFields = getRefusedFields();
  const refusal = $derived(refusedFields().find((problem) => nameOf(problem) === attributes.name));
</script>

<Labelled {label} {hint} problem={refusal && problemSentence(refusal, label)}>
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
