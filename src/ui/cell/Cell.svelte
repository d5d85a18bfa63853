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
  import Results from './Results.svelte';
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
  let pending = $state.raw<Trial>();
  /** The code that Reset took away, until the next edit. */
  let discarded = $state<string>();

  const language = $derived(draft.language);
  const code = $derived(draft.code[language] ?? cell.start[language]);
  // Python can take a while to arrive, and TypeScript need not wait for it.
  const running = $derived(pending?.language === language);
  const tooLong = $derived(code.length > MOST_CODE_CHARACTERS);
  const shown = $derived(trial?.language === language ? trial : undefined);
  const failure = $derived(shown?.failure);
  const markers = $derived(failure?.line && shown?.code === code ? [{ ...failure, line: failure.line }] : []);

  const status = $derived.by(() => {
    if (tooLong)
      return {
        text: `A cell holds ${counted(MOST_CODE_CHARACTERS, 'character')}. Shorten this one to run and keep it.`,
      };
    if (language === 'python' && interpreters.python.starting) return { text: 'Starting Python…' };
    if (running) return { text: 'Running…' };
    return { text: shown?.summary ?? '', passed: shown?.passed };
  });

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
    const next = new Trial(cell, language, code);
    pending = next;
    await next.test(records);
    const results = calls && (await next.results(calls));
    if (pending !== next) return;
    pending = undefined;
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
  <div class="parts">
    <div class="choices screen-only">
      <Segmented label="Language" hideLabel options={LANGUAGE_TITLES} value={language} onchange={choose} />
      <button
        class="button plain"
        disabled={discarded === undefined && code === cell.start[language]}
        onclick={() => (discarded === undefined ? reset() : edit(discarded))}
      >
        {discarded === undefined ? 'Reset code' : 'Undo reset'}
      </button>
    </div>
    <div class="code">
      <Editor
        value={code}
        {language}
        label="Your {LANGUAGE_TITLES[language]} code"
        {markers}
        onchange={edit}
        onrun={run}
      />
    </div>
    <div class="running screen-only">
      <button
        class={['button', !shown?.passed && 'primary']}
        aria-disabled={running}
        title="Ctrl+Enter"
        onclick={run}
      >
        <Icon name="play" />Run
      </button>
      <p role="status" class={status.passed ? 'passed' : 'hint'}>{status.text}</p>
    </div>
    <div class="results"><Results {cell} {language} trial={shown} /></div>
  </div>
</div>

<style>
  .cell {
    container-type: inline-size;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
  }
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem 1.125rem;
    padding: 0.75rem;
  }
  .choices,
  .running {
    display: flex;
    align-items: center;
    gap: 0.75rem;
  }
  .choices {
    flex-wrap: wrap;
    justify-content: space-between;
  }
  .running button {
    flex: none;
    padding-left: 0.375rem;
  }
  p {
    line-height: 1.25;
  }
  .passed {
    color: var(--on-time-text);
    font-size: 0.8125rem;
    font-weight: 600;
  }
  @container (width >= 48rem) {
    .parts {
      grid-template: 'choices running' auto 'code results' 1fr / minmax(0, 8fr) minmax(0, 5fr);
      padding-inline: 1.125rem;
    }
    .choices {
      grid-area: choices;
    }
    .running {
      grid-area: running;
    }
    .code {
      grid-area: code;
    }
    .results {
      grid-area: results;
    }
  }
</style>
