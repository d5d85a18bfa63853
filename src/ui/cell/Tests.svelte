<!-- Each test's verdict. The first that fails is opened up: the call, what it gave and what was wanted. -->
<script lang="ts">
  import type { Cell, Language } from '../../lesson/cells/cell';
  import { callText, valueText, type Verdict } from '../../lesson/cells/verdict';
  import Icon from '../Icon.svelte';

  type Props = { cell: Cell; language: Language; verdicts: readonly Verdict[] };
  let { cell, language, verdicts }: Props = $props();

  const firstWrong = $derived(verdicts.findIndex(({ passed }) => !passed));
</script>

<ul aria-label="Tests">
  {#each verdicts as { test, passed, returned }, index (index)}
    {const call = $derived(callText(cell, test.args, language))}
    <li data-tone={passed ? 'on-time' : returned ? 'dropped' : 'plain'}>
      <details open={index === firstWrong}>
        <summary>
          <Icon name={passed ? 'check' : returned ? 'close' : 'minus'} />
          <span class="unseen">{passed ? 'Passes:' : returned ? 'Fails:' : 'Not run:'}</span>
          {#if test.name}<span>{test.name}</span>{:else}<code>{call}</code>{/if}
        </summary>
        <dl>
          {#if test.name}
            <dt>Call</dt>
            <dd>{call}</dd>
          {/if}
          {#if !passed}
            <dt>Wanted</dt>
            <dd>{valueText(test.expected, language)}</dd>
          {/if}
          {#if returned}
            <dt>Yours</dt>
            <dd class="yours">{returned.failure ? 'an error' : valueText(returned.value, language)}</dd>
          {/if}
          {#if returned?.output}
            <dt>Printed</dt>
            <dd>{returned.output}</dd>
          {/if}
        </dl>
      </details>
    </li>
  {/each}
</ul>

<style>
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
    font-size: 0.8125rem;
    line-height: 1.25rem;
  }
  summary {
    display: flex;
    gap: 0.375rem;
    padding-block: calc((var(--target) - 1.5rem) / 2);
    overflow-wrap: anywhere;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary :global(svg),
  .yours {
    color: var(--tone-text);
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.125rem 0.75rem;
    margin: 0 0 0.25rem 1.625rem;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
  }
  dt {
    color: var(--quiet);
  }
  dd {
    font-family: var(--mono);
    font-size: 0.75rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
