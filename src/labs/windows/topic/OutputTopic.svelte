<!-- A topic that the run writes to, as read back. Once asked, it keeps writing while the run only grows. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { connect } from '../../../client/connect';
  import type { FollowedTopic } from '../../../client/connection';
  import { counted } from '../../../core/words';
  import { LAB_LIMITS } from '../../../protocol/limits';
  import type { NewRecord } from '../../../protocol/log';
  import DataTable from '../../../ui/DataTable.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import Reach from './Reach.svelte';

  let { topic, noun, wanted }: { topic: string; noun: string; wanted: NewRecord[] } = $props();

  const connection = connect();
  let followed = $state.raw<FollowedTopic>();
  /** How many records the topic holds once all that was sent has come back. Unset until asked to write. */
  let sent = $state<number>();
  let busy = $state(false);
  let open = $state(false);
  let problem = $state<string>();

  $effect(() => {
    const name = topic;
    const mine = (followed = untrack(() => connection.follow(name)));
    return () => mine.stop();
  });

  const held = $derived(followed?.records ?? []);
  const agrees = $derived(
    held.every(({ key, value }, at) => wanted[at]?.key === key && wanted[at].value === value),
  );
  const missing = $derived(agrees ? wanted.length - held.length : wanted.length);

  async function write() {
    const [afresh, records] = [!agrees, wanted.slice(wanted.length - missing)];
    if (wanted.length > LAB_LIMITS.records) {
      problem = `A lab holds at most ${counted(LAB_LIMITS.records, 'record')}. Use fewer events.`;
      return;
    }
    [busy, sent, problem] = [true, wanted.length, undefined];
    try {
      if (afresh) await connection.deleteTopic(topic);
      await connection.ensureTopic(topic, 1);
      if (records.length) await connection.send(topic, records);
    } catch (error) {
      [sent, problem] = [undefined, (error as Error).message];
    }
    busy = false;
  }

  $effect(() => {
    if (sent === held.length && agrees && missing && !busy) untrack(write);
  });
</script>

<div role="group" aria-label="Topic {topic}">
  <p>
    <b>{topic}</b>
    <small role="status">holds {counted(held.length, noun)}{agrees ? '' : ', from another run'}</small>
  </p>
  {#if !agrees || missing}
    <button
      class="button primary"
      disabled={busy || !followed?.caughtUp || (agrees && sent !== undefined && sent > held.length)}
      onclick={write}
    >
      {agrees ? `Write ${missing}` : 'Replace'}
    </button>
  {/if}
  <button class="button" onclick={() => (open = true)}>Read</button>
</div>
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}
{#if open}
  <Dialog title="Topic {topic}" wide onclose={() => (open = false)}>
    <DataTable
      caption="Records"
      columns={['Offset', 'Key', 'Value']}
      count={held.length}
      values={(index) => [held[index].offset, held[index].key ?? '', held[index].value ?? '']}
      empty="Nothing has been written yet."
    />
    <Reach {topic} />
  </Dialog>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    padding: 0.5rem 0.5rem 0.5rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
  }
  div p {
    flex: 1;
    min-width: 0;
    font-size: 0.8125rem;
    line-height: 1.35;
  }
  b {
    font-weight: 600;
  }
  small {
    display: block;
    color: var(--quiet);
    font-size: 0.75rem;
  }
</style>
