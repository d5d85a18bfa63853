<!-- What the reviewer found, each fault with its evidence and its fix. Given a workbench, it can apply the fix. -->
<script lang="ts" generics="Json extends ScenarioJson, Trace">
  import { edited, type Edit } from '../core/edit';
  import type { Finding, ScenarioJson } from '../core/kind';
  import Icon from './Icon.svelte';
  import type { Workbench } from './workbench.svelte';

  let { findings, bench }: { findings: readonly Finding[]; bench?: Workbench<Json, Trace> } = $props();
  /** The last press of Apply, which is spoken of until the scenario changes again. */
  let applied = $state.raw<{ json: unknown; message: string; undoable: boolean }>();
  const news = $derived(applied?.json === bench?.json ? applied : undefined);
  let status = $state<HTMLElement>();

  function apply(bench: Workbench<Json, Trace>, title: string, edit: Edit) {
    const problem = bench.edit(edited(bench.json, edit));
    const message = problem ? `The fix was refused: ${problem.message}` : `Applied the fix for “${title}”.`;
    applied = { json: bench.json, message, undoable: !problem };
    // The button goes with its finding.
    status?.focus();
  }

  function undo() {
    bench?.undo();
    status?.focus();
  }
</script>

{#if bench}
  <div class={{ news }} role="status" tabindex="-1" bind:this={status}>
    {#if news}<p>{news.message}</p>{/if}
    {#if news?.undoable}<button type="button" class="button" onclick={undo}>Undo the fix</button>{/if}
  </div>
{/if}
{#each findings as { title, evidence, fix, edit }, index (index)}
  <article>
    <h3>{title}</h3>
    <p>{evidence}</p>
    <div class="fix">
      <p>
        <b>Fix.</b>
        {fix}
      </p>
      {#if bench && edit}
        <!-- The second click of a double click would land on the next finding's button. -->
        <button
          type="button"
          class="button"
          aria-label="Apply the fix for “{title}”"
          disabled={bench.progress !== undefined}
          onclick={({ detail }) => detail < 2 && apply(bench, title, edit)}
        >
          Apply
        </button>
      {/if}
    </div>
  </article>
{:else}
  <p><Icon name="check" /> The reviewer finds no fault in this run.</p>
{/each}

<style>
  article {
    display: grid;
    gap: 0.375rem;
    padding: 0.75rem 0 0.25rem;
    border-top: 1px solid var(--line);
  }
  h3,
  p {
    font-size: 0.875rem;
  }
  .fix,
  .news {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.625rem;
    padding: 0.5rem 0.625rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }
  .news {
    margin-bottom: 0.75rem;
  }
  [role='status']:not(.news) {
    outline: none;
  }
  button {
    flex: none;
  }
</style>
