<script lang="ts" generics="Value extends string">
  import Labelled from './Labelled.svelte';
  import { refusalText, type Refusal } from './refusal';

  type Props = {
    label: string;
    hideLabel?: boolean;
    hint?: string;
    /** Labels by value. */
    options: Partial<Record<Value, string>>;
    value: Value;
    onchange: (value: Value) => Refusal;
  };
  let { options, value, onchange, ...labelled }: Props = $props();

  let refused = $state<{ at: Value; problem?: string }>();

  function choose(select: HTMLSelectElement) {
    refused = { problem: refusalText(onchange(select.value as Value)), at: value };
    if (refused.problem) select.value = value;
  }
</script>

<Labelled {...labelled} problem={refused?.at === value ? refused.problem : undefined}>
  {#snippet children(described)}
    <select class="input" {...described} {value} onchange={(event) => choose(event.currentTarget)}>
      {#each Object.entries(options) as [option, text] (option)}<option value={option}>{text}</option>{/each}
    </select>
  {/snippet}
</Labelled>
