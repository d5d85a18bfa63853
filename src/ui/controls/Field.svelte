<!-- Text that is handed over on Enter or on leaving. Refused text stays, with the reason beside it. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Labelled from './Labelled.svelte';
  import { refusalText, type Refusal } from './refusal';
  import { commitBeforePress } from './typed';

  type Props = Omit<HTMLInputAttributes, 'value' | 'onchange'> & {
    label: string;
    hideLabel?: boolean;
    hint?: string;
    unit?: string;
    value: string;
    onchange: (text: string) => Refusal;
  };
  let { label, hideLabel, hint, unit, value, onchange, ...attributes }: Props = $props();

  const accepted = $derived(value);
  let entry = $derived<{ text: string; problem?: string }>({ text: accepted });

  function commit(text: string) {
    const problem = refusalText(onchange(text), label);
    entry = { text: problem ? text : accepted, problem };
  }
</script>

<Labelled label={unit ? `${label} (${unit})` : label} {hideLabel} {hint} problem={entry.problem}>
  {#snippet children(described)}
    <input
      class="input"
      autocomplete="off"
      spellcheck="false"
      {...attributes}
      {...described}
      bind:value={() => entry.text, (text) => (entry = { ...entry, text })}
      {@attach commitBeforePress}
      onchange={() => commit(entry.text)}
    />
  {/snippet}
</Labelled>
