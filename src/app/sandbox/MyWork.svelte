<!-- The named and the recent work of one lab, or of all. With a sandbox, it also names a copy of that. -->
<script lang="ts">
  import { allWork, listed, storageTrouble, type Work } from '../../client/work-store';
  import { labs } from '../../labs/labs';
  import { place } from '../shell/place.svelte';
  import { whyRefused } from '../share/refusal';
  import { MOST_RECENT, type Sandbox } from './sandbox.svelte';
  import { sandboxes } from './sandboxes.svelte';
  import WorkList from './WorkList.svelte';

  let { sandbox, onopened }: { sandbox?: Sandbox; onopened?: () => void } = $props();

  let works = $state.raw<Work[]>([]);
  let name = $state('');
  let problem = $state<string>();

  const isOpen = (work: Work) => work.contentId === sandboxes.of(work.kind)?.contentId;

  async function refresh() {
    sandboxes.flush();
    const all = await allWork(sandbox?.bench.json.kind);
    works = listed(all).filter((work) => labs.some(({ kind }) => kind === work.kind));
  }

  async function open(work: Work) {
    try {
      if (!isOpen(work)) await sandboxes.openWork(work);
      place.go(`lab/${work.kind}`, { replace: Boolean(sandbox) });
      onopened?.();
    } catch (error) {
      problem = `${work.title} was not opened. ${whyRefused(error)}`;
    }
  }

  async function keep(event: SubmitEvent) {
    event.preventDefault();
    problem = await sandbox!.keepAs(name.trim()).then(() => void (name = ''), storageTrouble);
    await refresh();
  }

  void refresh();
</script>

{#if sandbox}
  <p class="hint">
    Your work is kept in this browser as you go, with the last {MOST_RECENT} things that you edited or opened in
    this lab. A named copy stays as it is until you remove it.
  </p>
  <form onsubmit={keep}>
    <input
      class="input"
      aria-label="Name"
      placeholder="Name"
      required
      pattern=".*\S.*"
      maxlength="100"
      bind:value={name}
    />
    <button class="button primary">Keep a named copy</button>
  </form>
{/if}
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}
{#each Object.entries({ named: 'Named work', recent: 'Recent work' }) as [standing, title] (standing)}
  <WorkList
    {title}
    works={works.filter((work) => work.standing === standing)}
    {isOpen}
    onopen={open}
    onremoved={refresh}
  />
{/each}

<style>
  form {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }
  input {
    flex: 1 1 8rem;
  }
</style>
