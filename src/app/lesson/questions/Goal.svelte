<script lang="ts">
  import Icon from '../../../ui/Icon.svelte';
  import type { FieldsProps } from '../fields';
  import Text from '../Text.svelte';

  let { ask, prompt, medium, answers, mark, met = mark?.parts }: FieldsProps<'goal'> = $props();
</script>

{@render prompt()}
<ul>
  {#each ask.checks as check, index (index)}
    {const holds = $derived(met?.[index])}
    <li>
      <span class={{ holds }} role="img" aria-label={holds ? 'Met' : 'To do'}>
        <Icon name={holds ? 'check' : 'minus'} />
      </span>
      <Text text={check} />
    </li>
  {/each}
</ul>
{#if medium === 'paper' && answers}<div class="hint"><Text text={answers.solution} /></div>{/if}

<style>
  ul {
    display: grid;
    gap: 0.375rem;
    margin: 0;
    padding: 0;
    font-size: 0.9375rem;
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.5rem;
  }
  span {
    display: grid;
    place-content: center;
    width: 1.5rem;
    height: 1.5rem;
    border-radius: 50%;
    color: var(--quiet);
    transition: background 0.2s;
  }
  .holds {
    background: var(--watermark);
    color: var(--paper);
  }
</style>
