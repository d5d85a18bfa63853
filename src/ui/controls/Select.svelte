<script lang="ts" generics="Value extends string">
  import Labelled from './Labelled.svelte';
  import { refusalText, type Refusal } from './refusal';
  import Segmented from './Segmented.svelte';

  type Props = {
    label: string;
    hideLabel?: boolean;
    hint?: string;
    /** Labels by value. */
    options: Partial<Record<Value, string>>;
    value: Value;
    /** The one control of a lesson's step: a few options are all in sight. */
    large?: boolean;
    /** Its few short options are always all in sight. */
    inSight?: boolean;
    onchange: (value: Value) => Refusal;
  };
  let { options, value, large = false, inSight = false, onchange, ...labelled }: Props = $props();

  const MOST_IN_SIGHT = 4;

  let refused = $state<{ at: Value; problem?: string }>();

  const problem = $derived(refused?.at === value ? refused.problem : undefined);

  function choose(option: Value) {
    refused = { problem: refusalText(onchange(option), labelled.label), at: value };
  }
</script>

{#if inSight || (large && Object.keys(options).length <= MOST_IN_SIGHT)}
  <div class={['open', { large }]} style:--option-width={inSight ? 'auto' : '9rem'}>
    <Segmented label={labelled.label} {options} {value} onchange={choose} />
    {#if problem}<p class="problem" role="alert">{problem}</p>{:else if labelled.hint}<p class="hint">
        {labelled.hint}
      </p>{/if}
  </div>
{:else}
  <Labelled {...labelled} {problem}>
    {#snippet children(described)}
      <select
        class="input"
        {...described}
        {value}
        onchange={({ currentTarget }) => {
          choose(currentTarget.value as Value);
          if (problem) currentTarget.value = value;
        }}
      >
        {#each Object.entries(options) as [option, text] (option)}<option value={option}>
            {text}
          </option>{/each}
      </select>
    {/snippet}
  </Labelled>
{/if}

<style>
  .open {
    display: grid;
    align-content: start;
    gap: 0.375rem;
  }
  .large :global(legend) {
    padding-bottom: 0.5rem;
    color: var(--ink);
    font-size: 0.875rem;
    font-weight: 600;
  }
  .large :global(label) {
    flex-basis: var(--option-width);
    min-height: 2.5rem;
    padding-inline: 0.375rem;
    text-align: center;
  }
</style>
