<!-- A topic that the run writes to, as read back. Once asked, it keeps writing while the run only grows. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { connect } from '../../../client/connect';
  import type { FollowedTopic } from '../../../client/connection';
  import { counted } from '../../../core/words';
  import { LAB_LIMITS } from '../../../protocol/limits';
  import DataTable from '../../../ui/DataTable.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import type { Output } from './outputs';
  import Reach from '../../events/Reach.svelte';

  let { topic, noun, output }: { topic: string; noun: string; output: Output } = $props();

  const connection = connect();
  let followed = $state.raw<FollowedTopic>();
  /** How many records the topic holds once all that was sent has come back. Unset until asked to write. */
  let sent = $state<number>();
  let busy = $state(false);
  let dialog = $state<'read' | 'replace'>();
  let problem = $state<string>();

  $effect(() => {
    const name = topic;
    const mine = (followed = untrack(() => connection.follow(name)));
    return () => mine.stop();
  });

  const held = $derived(followed?.records ?? []);
  const agrees = $derived(
    held.every(({ key, value }, at) => {
      const own = output.recordAt(at);
      return own?.key === key && own.value === value;
    }),
  );
  const missing = $derived(Math.max(0, output.due - (agrees ? held.length : 0)));
  const remark = $derived(
    !agrees
      ? ', from another run'
      : held.length > output.due
        ? `, ${held.length - output.due} from later steps`
        : '',
  );

  async function write() {
    const [afresh, { due, recordAt }] = [!agrees, output];
    dialog = undefined;
    if (due > LAB_LIMITS.records) {
      problem = `A lab holds at most ${counted(LAB_LIMITS.records, 'record')}. Use fewer events.`;
      return;
    }
    const records = Array.from({ length: missing }, (_, place) => recordAt(due - missing + place)!);
    [busy, sent, problem] = [true, due, undefined];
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
    <small role="status">holds {counted(held.length, noun)}{remark}</small>
  </p>
  {#if !agrees || missing}
    <button
      class="button primary"
      disabled={busy || !followed?.caughtUp || (agrees && sent !== undefined && sent > held.length)}
      onclick={() => (agrees ? write() : (dialog = 'replace'))}
    >
      {agrees ? `Write ${missing}` : 'Replace'}
    </button>
  {/if}
  <button class="button" onclick={() => (dialog = 'read')}>Read</button>
</div>
{#if problem}<p class="problem" role="alert">{problem}</p>{/if}
{#if dialog === 'replace'}
  <Dialog title="Replace {topic}?" onclose={() => (dialog = undefined)}>
    <p>
      This deletes the {counted(held.length, noun)} in the topic, and writes the {counted(output.due, noun)} that
      this run has so far. Undo cannot bring them back.
    </p>
    <p>
      <button class="button primary" onclick={write}>Delete and write</button>
      <button class="button" onclick={() => (dialog = undefined)}>Keep them</button>
    </p>
  </Dialog>
{:else if dialog}
  <Dialog title="Topic {topic}" wide onclose={() => (dialog = undefined)}>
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
