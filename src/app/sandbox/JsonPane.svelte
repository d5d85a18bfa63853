<!-- The scenario as text, in step with the controls both ways. Text with a fault changes nothing. -->
<script lang="ts">
  import { findNodeAtLocation, parseTree } from 'jsonc-parser';
  import { untrack } from 'svelte';
  import type { ScenarioJson } from '../../core/kind';
  import { jsonSchemaOf } from '../../core/json-schema';
  import { loadReport } from '../../core/kinds';
  import { InputError, problemText, type Problem } from '../../core/problem';
  import { parseJson } from '../../core/scenario-file';
  import Card from '../../ui/Card.svelte';
  import Editor from '../../ui/editor/Editor.svelte';
  import type { Workbench } from '../../ui/workbench.svelte';
  import { jsonText } from './files';

  let { bench }: { bench: Workbench } = $props();

  /** Rewriting a long text on every frame of a drag would slow the drag. */
  const CATCH_UP_MS = 120;
  const PANE_COLUMNS = 72;

  const kind = $derived(bench.json.kind);
  let shown = untrack(() => bench.json);
  let text = $state(jsonText(shown, PANE_COLUMNS));
  let problems = $state.raw<readonly Problem[]>([]);

  $effect(() => {
    const { json } = bench;
    const timer = setTimeout(() => {
      if (json === shown) return;
      [shown, text, problems] = [json, jsonText(json, PANE_COLUMNS), []];
    }, CATCH_UP_MS);
    return () => clearTimeout(timer);
  });

  function type(typed: string) {
    text = typed;
    try {
      bench.edit(parseJson(typed) as ScenarioJson, 'json');
      [shown, problems] = [bench.json, bench.problems];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems = [{ path: [], message: error.message }];
    }
  }

  // A missing field is marked on the opening bracket of the nearest thing that is there.
  const markers = $derived.by(() => {
    const placed = problems.filter(({ path }) => path.length > 0);
    const tree = placed.length > 0 && parseTree(text);
    if (!tree) return [];
    return placed.map((problem) => {
      const { path } = problem;
      const node =
        path.map((_, cut) => findNodeAtLocation(tree, path.slice(0, path.length - cut))).find(Boolean) ??
        tree;
      return {
        message: problemText(problem),
        start: node.offset,
        end: node.offset + (node.children ? 1 : node.length),
      };
    });
  });
</script>

<Card title="Scenario" hint="Ctrl+Space suggests fields" grow>
  {#await loadReport(kind) then report}
    <div>
      <Editor
        value={text}
        language="json"
        label="Scenario JSON"
        schema={jsonSchemaOf(report.schema)}
        {markers}
        onchange={type}
        fill
      />
    </div>
  {/await}
  {#each problems.slice(0, 3) as problem (problem)}<p class="problem" role="alert">
      {problemText(problem)}
    </p>{/each}
</Card>

<style>
  div {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 20rem;
  }
</style>
