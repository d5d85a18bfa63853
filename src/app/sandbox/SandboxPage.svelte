<script lang="ts">
  import { untrack } from 'svelte';
  import { InputError } from '../../core/problem';
  import type { Preset } from '../../labs/lab';
  import { labs, loadPresets } from '../../labs/labs';
  import { reading } from '../../ui/reading.svelte';
  import Notice from '../shell/Notice.svelte';
  import { place } from '../shell/place.svelte';
  import { match, type Params } from '../shell/routes';
  import { sandboxes } from './sandbox.svelte';
  import Toolbar, { type Side } from './Toolbar.svelte';

  let { params }: { params: Params } = $props();

  const about = labs.find(({ kind }) => kind === params.kind);
  const opened = $derived(about && sandboxes.of(about.kind));
  let presets = $state.raw<Preset[]>([]);
  let side = $state<Side>();
  let problem = $state<string>();

  async function openLink(fragment: string) {
    try {
      const { scenario, side: sharedSide, ...view } = await (await import('../share/link')).unpack(fragment);
      await sandboxes.open(scenario, view);
      side = sharedSide;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = `The link was not opened. ${error.message}`;
    }
  }

  async function start(kind: string, { hash, searchParams }: URL) {
    problem = undefined;
    presets = await loadPresets(kind);
    if (hash) await openLink(hash.slice(1));
    const asked = presets.find(({ id }) => id === searchParams.get('preset'));
    if (asked ? asked.id !== opened?.preset : !opened) await sandboxes.openPreset(asked ?? presets[0]);
  }

  if (about) place.crumbs = [{ title: 'Labs', href: 'lab' }, { title: about.title }];
  $effect(() => {
    const { url } = place;
    if (about && match(place.path)?.params.kind === about.kind) untrack(() => void start(about.kind, url));
  });

  function onkeydown(event: KeyboardEvent) {
    const typing = (event.target as Element).closest(
      'input:not([type]), [type=text], textarea, .monaco-editor',
    );
    if (!opened || typing || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key !== 'z' && key !== 'y') return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) opened.bench.redo();
    else opened.bench.undo();
  }
</script>

<svelte:window {onkeydown} />

{#if !about}
  <Notice title="There is no such lab">The labs are {labs.map(({ kind }) => kind).join(', ')}.</Notice>
{:else if opened}
  <div class="sandbox">
    <h1 class="unseen">{about.title} lab</h1>
    {#if !reading.projector}<Toolbar {opened} {presets} bind:side bind:problem />{/if}
    <div class="panes">
      {#key opened}
        <div class="lab"><opened.Lab bench={opened.bench} view={opened.view} /></div>
        {#if side && !reading.projector}
          <aside aria-label={side === 'json' ? 'Scenario JSON' : 'Review'}>
            {#await side === 'json' ? import('./JsonPane.svelte') : import('./ReviewPane.svelte') then { default: Pane }}
              <Pane bench={opened.bench} />
            {/await}
          </aside>
        {/if}
      {/key}
    </div>
  </div>
{/if}

<style>
  .sandbox {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
    min-height: calc(100dvh - var(--bar-height));
    padding: 0.75rem 1.5rem 1rem;
  }
  .panes {
    display: flex;
    flex: 1;
    gap: 0.75rem;
  }
  .lab {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    container: lab / inline-size;
  }
  aside {
    position: sticky;
    top: 0.75rem;
    display: flex;
    flex-direction: column;
    width: min(27rem, 45%);
    max-height: calc(100dvh - var(--bar-height) - 4.5rem);
    overflow-y: auto;
  }
  :global([data-projector]) .sandbox {
    padding: 0.375rem;
  }
  @media (width < 56rem) {
    .sandbox {
      padding: 0.5rem;
    }
    .panes {
      flex-direction: column-reverse;
    }
    aside {
      position: static;
      width: auto;
      max-height: none;
    }
  }
</style>
