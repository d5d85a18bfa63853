<script lang="ts" module>
  export type Side = 'json' | 'review';
</script>

<script lang="ts">
  import type { Report } from '../../core/kind';
  import { loadReport } from '../../core/kinds';
  import { InputError } from '../../core/problem';
  import type { Preset } from '../../labs/lab';
  import Select from '../../ui/controls/Select.svelte';
  import Icon from '../../ui/Icon.svelte';
  import { place } from '../shell/place.svelte';
  import type { Opened } from './sandbox.svelte';

  let {
    opened,
    presets,
    side = $bindable(),
    problem = $bindable(),
  }: { opened: Opened; presets: Preset[]; side: Side | undefined; problem: string | undefined } = $props();

  const { bench } = $derived(opened);
  const kind = $derived(bench.json.kind);
  const options = $derived({
    ...(opened.preset === undefined && { '': bench.json.title ?? 'Your scenario' }),
    ...Object.fromEntries(presets.map(({ id, title }) => [id, title])),
  });

  let report = $state.raw<Report>();
  let exporting = $state(false);
  let sharing = $state(false);
  let picker: HTMLInputElement;

  $effect(() => void loadReport(kind).then((loaded) => (report = loaded)));

  async function openPicked() {
    const [file] = picker.files!;
    picker.value = '';
    try {
      await (await import('./files')).openFile(file);
      problem = undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = `${file.name} was not opened. ${error.message}`;
    }
  }

  const toggle = (pane: Side) => (side = side === pane ? undefined : pane);
</script>

<div class="toolbar screen-only">
  <div class="preset">
    <Select
      label="Preset"
      hideLabel
      {options}
      value={opened.preset ?? ''}
      onchange={(id) => place.go(`lab/${kind}?preset=${id}`, { replace: true })}
    />
  </div>
  <button
    class="button icon"
    aria-label="Undo the last edit"
    title="Undo"
    disabled={!bench.canUndo}
    onclick={() => bench.undo()}
  >
    <Icon name="undo" />
  </button>
  <button
    class="button icon"
    aria-label="Redo"
    title="Redo"
    disabled={!bench.canRedo}
    onclick={() => bench.redo()}
  >
    <Icon name="redo" />
  </button>
  <span class="gap"></span>
  {#if report?.review}
    <button class="button" aria-pressed={side === 'review'} onclick={() => toggle('review')}>Review</button>
  {/if}
  <button class="button" aria-pressed={side === 'json'} onclick={() => toggle('json')}>JSON</button>
  <button class="button" onclick={() => picker.click()}>Open</button>
  <button class="button" onclick={async () => (await import('./files')).saveFile(bench.json)}>Save</button>
  {#if report?.contract}<button class="button" onclick={() => (exporting = true)}>
      Export contract
    </button>{/if}
  <button class="button" onclick={() => (sharing = true)}>Share</button>
  <a class="button" href="present?lab={kind}">Present</a>
  <input
    bind:this={picker}
    type="file"
    accept=".json,.jsonl,.yaml,.yml"
    hidden
    aria-label="Scenario file"
    onchange={openPicked}
  />
</div>
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}

{#if sharing && report}
  {#await import('../share/ShareDialog.svelte') then { default: ShareDialog }}
    <ShareDialog {bench} {report} {side} onclose={() => (sharing = false)} />
  {/await}
{/if}
{#if exporting && report?.contract}
  {const contract = $derived(report.contract(bench.trace, bench.json))}
  {#await import('./ContractDialog.svelte') then { default: ContractDialog }}
    <ContractDialog {contract} onclose={() => (exporting = false)} />
  {/await}
{/if}

<style>
  .toolbar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }
  .preset {
    flex: 1 1 11rem;
    max-width: 22rem;
    font-weight: 600;
  }
  .gap {
    flex: 1;
  }
  .problem {
    white-space: pre-line;
  }
  @media (width < 40rem) {
    .gap {
      display: none;
    }
  }
</style>
