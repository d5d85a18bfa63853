<!-- A function for the learner to write, in either language, with its tests. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Json } from '../../core/json';
  import { counted } from '../../core/words';
  import {
    MOST_CODE_CHARACTERS,
    functionName,
    type Call,
    type Cell,
    type CellWork,
    type Language,
  } from '../../lesson/cells/cell';
  import type { LogRecord } from '../../protocol/log';
  import Segmented from '../controls/Segmented.svelte';
  import Editor from '../editor/Editor.svelte';
  import Icon from '../Icon.svelte';
  import type { Workbench } from '../workbench.svelte';
  import { LANGUAGE_TITLES, interpreters } from './interpreter.svelte';
  import { favourite } from './favourite';
  import type { Plots } from './plots';
  import Tests from './Tests.svelte';
  import { Trial } from './trial.svelte';

  type Props = {
    cell: Cell;
    work?: CellWork;
    onwork: (work: CellWork) => void;
    onresult?: (passed: boolean) => void;
    /** What the code sees as `topic`. */
    records?: readonly LogRecord[];
    /** The lab that the cell's plot.ts draws on. */
    bench?: Workbench;
    onplot?: (plots: Plots | undefined) => void;
    /** An exercise's large input. What the function returns for it is the answer to hand in. */
    calls?: readonly Call[];
    onresults?: (results: Json[]) => void;
  };
  let { cell, work, onwork, onresult, records = [], bench, onplot, calls, onresults }: Props = $props();

  let draft: CellWork = $derived(work ?? { language: favourite.get(), code: {} });
  let trial = $state.raw<Trial>();
  let running = $state(false);
  /** The code that Reset took away, until the next edit. */
  let discarded = $state<string>();

  const language = $derived(draft.language);
  const code = $derived(draft.code[language] ?? cell.start[language]);
  const tooLong = $derived(code.length > MOST_CODE_CHARACTERS);
  const shown = $derived(trial?.language === language ? trial : undefined);
  const failure = $derived(shown?.failure);
  const markers = $derived(failure?.line && shown?.code === code ? [{ ...failure, line: failure.line }] : []);

  function change(next: CellWork) {
    draft = next;
    discarded = undefined;
    if (Object.values(next.code).every((text = '') => text.length <= MOST_CODE_CHARACTERS)) onwork(next);
  }

  const edit = (text: string | undefined) => change({ language, code: { ...draft.code, [language]: text } });

  function choose(language: Language) {
    favourite.set(language);
    change({ ...draft, language });
  }

  function reset() {
    const before = code;
    edit(undefined);
    discarded = before;
    trial = undefined;
  }

  async function run() {
    if (running || tooLong) return;
    running = true;
    const next = new Trial(cell, language, code);
    await next.test(records);
    const results = calls && (await next.results(calls));
    running = false;
    trial = next;
    if (results) onresults?.(results);
    onresult?.(next.passed);
  }

  $effect(() => {
    const interpreter = interpreters[language];
    untrack(() => void interpreter.warm());
  });

  $effect(() => {
    if (!cell.plot || !bench) return;
    const [drawn, lab] = [trial, bench, bench.trace];
    let current = true;
    void untrack(async () => {
      const plots = await drawn?.plots(lab);
      if (current) onplot?.(plots);
    });
    return () => (current = false);
  });
  $effect(() => () => onplot?.(undefined));
</script>

<div class="cell" role="group" aria-label="Code cell {functionName(cell, language)}">
  <div class="bar screen-only">
    <Segmented label="Language" hideLabel options={LANGUAGE_TITLES} value={language} onchange={choose} />
    <button
      class="button plain"
      disabled={discarded === undefined && code === cell.start[language]}
      onclick={() => (discarded === undefined ? reset() : edit(discarded))}
    >
      {discarded === undefined ? 'Reset code' : 'Undo reset'}
    </button>
  </div>
  <Editor
    value={code}
    {language}
    label="Your {LANGUAGE_TITLES[language]} code"
    {markers}
    onchange={edit}
    onrun={run}
  />
  <div class="bar screen-only">
    <button
      class={['button run', !shown?.passed && 'primary']}
      aria-disabled={running}
      title="Ctrl+Enter"
      onclick={run}
    >
      <Icon name="play" />Run
    </button>
    <p role="status" class={[shown?.passed && !running ? 'passed' : 'hint']}>
      {#if tooLong}
        A cell holds {counted(MOST_CODE_CHARACTERS, 'character')}. Shorten this one to run and keep it.
      {:else if language === 'python' && interpreters.python.starting}
        Starting Python…
      {:else if running}
        Running…
      {:else if shown?.passed}
        {cell.tests.length === 1 ? 'The test passes.' : `All ${cell.tests.length} tests pass.`}
      {:else if shown?.verdicts.length}
        {shown.passes} of {counted(cell.tests.length, 'test')} {shown.passes === 1 ? 'passes' : 'pass'}.
      {/if}
    </p>
  </div>
  {#if failure}
    <p class="failure" role="alert">{failure.line ? `Line ${failure.line}: ` : ''}{failure.message}</p>
  {/if}
  {#if shown?.output}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre role="group" aria-label="Printed output" tabindex="0">{shown.output}</pre>
  {/if}
  {#if shown?.verdicts.length}<Tests {cell} {language} verdicts={shown.verdicts} />{/if}
  {#if cell.solution && trial}
    <details class="screen-only">
      <summary class="hint">{trial.passed ? 'Compare with our solution' : 'Show the solution'}</summary>
      <pre class="solution">{cell.solution[language].trim()}</pre>
    </details>
  {/if}
</div>

<style>
  .cell {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }
  .bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
  }
  .run {
    flex: none;
    padding-left: 0.375rem;
  }
  [role='status'] {
    flex: 1;
    line-height: 1.25;
  }
  .passed {
    color: var(--on-time-text);
    font-size: 0.8125rem;
    font-weight: 600;
  }
  pre,
  .failure {
    margin: 0;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
    font: 0.75rem / 1.125rem var(--mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  pre:not(.solution) {
    max-height: 12rem;
    overflow-y: auto;
  }
  .failure {
    background: var(--dropped-wash);
    color: var(--dropped-text);
  }
  summary {
    padding-block: 0.25rem;
  }
</style>
