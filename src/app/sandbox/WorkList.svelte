<!-- Kept work, each piece with a way to open it and to remove it. -->
<script lang="ts">
  import { removeWork, type Work } from '../../client/work-store';
  import { labs } from '../../labs/labs';
  import Icon from '../../ui/Icon.svelte';

  type Props = {
    title: string;
    works: Work[];
    /** Work that is open cannot be removed. */
    isOpen?: (work: Work) => boolean;
    onopen: (work: Work) => void;
    onremoved: () => void;
  };
  let { title, works, isOpen, onopen, onremoved }: Props = $props();

  const when = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  const labOf = (work: Work) => labs.find(({ kind }) => kind === work.kind)?.title;
  let doomed = $state.raw<Work>();

  async function remove(work: Work, button: HTMLElement) {
    if (doomed !== work) return void (doomed = work);
    button.closest<HTMLElement>('dialog, main')?.focus({ preventScroll: true });
    await removeWork(work);
    onremoved();
  }
</script>

{#if works.length > 0}
  <section aria-label={title}>
    <h2 class="eyebrow">{title}</h2>
    <ul>
      {#each works as work (work.id)}
        <li>
          <button class="open" onclick={() => onopen(work)}>
            <b>{work.title}</b>
            <span class="hint">{[labOf(work), when.format(work.editedMs)].filter(Boolean).join(' · ')}</span>
          </button>
          {#if isOpen?.(work)}
            <span class="hint">Open now</span>
          {:else}
            <button
              class={['button', doomed !== work && 'plain icon']}
              aria-label="Remove {work.title}{doomed === work ? ' for good' : ''}"
              onclick={({ currentTarget }) => remove(work, currentTarget)}
              onblur={() => (doomed = undefined)}
            >
              {#if doomed === work}Remove for good{:else}<Icon name="close" />{/if}
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    margin: 0.375rem 0 0;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    border-top: 1px solid var(--line);
  }
  li > span {
    flex: none;
  }
  .open {
    display: grid;
    flex: 1;
    min-width: 0;
    padding: 0.5rem 0;
    border: 0;
    background: none;
    font-size: 0.875rem;
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  b {
    font-weight: 600;
  }
  .open:hover b {
    text-decoration: underline;
  }
</style>
