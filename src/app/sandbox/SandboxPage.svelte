<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { kindNameOf } from '../../core/kinds';
  import type { Preset } from '../../labs/lab';
  import { labs, loadPresets } from '../../labs/labs';
  import { reading } from '../../ui/reading.svelte';
  import { unpack } from '../share/link';
  import Notice from '../shell/Notice.svelte';
  import { place } from '../shell/place.svelte';
  import { match, type Params } from '../shell/routes';
  import JsonPane from './JsonPane.svelte';
  import { whyRefused } from '../share/refusal';
  import ReviewPane from './ReviewPane.svelte';
  import { sandboxes } from './sandboxes.svelte';
  import SandboxLab from './SandboxLab.svelte';
  import Toolbar from './Toolbar.svelte';

  let { params }: { params: Params } = $props();

  const about = labs.find(({ kind }) => kind === params.kind);
  const sandbox = $derived(about && sandboxes.of(about.kind));
  let presets = $state.raw<Preset[]>([]);
  let problem = $state<string>();

  async function attempt(subject: string, opening: () => Promise<void>) {
    try {
      await opening();
      problem = undefined;
    } catch (error) {
      problem = `${subject} was not opened. ${whyRefused(error)}`;
    }
  }

  async function openLink(url: URL) {
    const { scenario, side, ...view } = await unpack(url.hash.slice(1));
    await sandboxes.open(scenario, { view, side }, 'From a link');
    if (place.url === url) place.go(`lab/${kindNameOf(scenario)}`, { replace: true });
  }

  /** A link or a preset leaves the address once it is open, or a reload or Back would open it again over the edits. */
  async function start(kind: string, url: URL) {
    presets = await loadPresets(kind);
    const asked = presets.find(({ id }) => id === url.searchParams.get('preset'));
    if (url.hash) await attempt('The link', () => openLink(url));
    else if (asked) {
      await sandboxes.openPreset(asked);
      if (place.url === url) place.go(`lab/${kind}`, { replace: true });
    }
    if (!sandboxes.of(kind))
      await sandboxes
        .resume(kind)
        .catch((error) => (problem = `Your last work was not opened. ${whyRefused(error)}`));
    if (!sandboxes.of(kind)) await sandboxes.openPreset(presets[0]);
  }

  /** The other work is drawn afresh, with Undo and Redo buttons of its own. */
  async function cross(step: () => Promise<void>) {
    const label = document.activeElement?.ariaLabel;
    await attempt('The other work', step);
    await tick();
    if (document.activeElement !== document.body || !label) return;
    document.querySelector<HTMLElement>(`button[aria-label="${CSS.escape(label)}"]`)?.focus();
  }

  if (about) place.crumbs = [{ title: 'Labs', href: 'lab' }, { title: about.title }];
  $effect(() => {
    const { url } = place;
    if (about && match(place.path)?.params.kind === about.kind) untrack(() => void start(about.kind, url));
  });
  $effect(() => {
    if (!about || !sandbox) return;
    const { bench } = sandbox;
    const [back, forth] = [sandboxes.stepper(about.kind, -1), sandboxes.stepper(about.kind, 1)];
    [bench.earlier, bench.later] = [back && (() => cross(back)), forth && (() => cross(forth))];
    return () => (bench.earlier = bench.later = undefined);
  });

  function onkeydown(event: KeyboardEvent) {
    const typing = (event.target as Element).closest(
      'input:not([type]), [type=text], textarea, .monaco-editor',
    );
    if (!sandbox || typing || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key !== 'z' && key !== 'y') return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) sandbox.bench.redo();
    else sandbox.bench.undo();
  }
</script>

<svelte:window {onkeydown} />

{#if !about}
  <Notice title="There is no such lab">The labs are {labs.map(({ kind }) => kind).join(', ')}.</Notice>
{:else if sandbox}
  <div class="sandbox">
    <h1 class="unseen">{about.title} lab</h1>
    {#if !reading.projector}<Toolbar {sandbox} {presets} {attempt} />{/if}
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    {#if sandbox.trouble}
      <p class="problem" role="alert">
        {sandbox.trouble} Choose More, then Save as a file, before you leave.
      </p>
    {/if}
    <div class="panes">
      {#key sandbox}
        <div class="lab"><SandboxLab {sandbox} /></div>
        {#if sandbox.side === 'json' && !reading.projector}
          <aside aria-label="Scenario JSON"><JsonPane {sandbox} /></aside>
        {:else if sandbox.side === 'review' && !reading.projector}
          <aside aria-label="Review"><ReviewPane bench={sandbox.bench} /></aside>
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
  .problem {
    white-space: pre-line;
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
