<!-- An Add button and its form. With `sides` the event is for a join. -->
<script lang="ts">
  import type { JoinEventJson } from '../../core/join/scenario';
  import { LIMITS } from '../../core/streaming';
  import Labelled from '../../ui/controls/Labelled.svelte';
  import { refusalText } from '../../ui/controls/refusal';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import { acceptTyped } from '../../ui/controls/typed-time';
  import Dialog from '../../ui/Dialog.svelte';
  import Icon from '../../ui/Icon.svelte';
  import { writeTime } from '../windows/steps';

  type Props = {
    key: string;
    sides?: Record<JoinEventJson['side'], string>;
    /** Gives the refusal, if any. */
    onadd: (event: {
      key: string;
      time: string;
      side?: JoinEventJson['side'];
    }) => Promise<string | undefined>;
  };
  let { key, sides, onadd }: Props = $props();

  let typed = $state<{ time: string; key: string }>();
  let side = $state<JoinEventJson['side']>('left');
  let problem = $state<string>();
  let sending = $state(false);

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    let time = '';
    problem = refusalText(acceptTyped(typed!.time, 's', (ms) => void (time = writeTime(ms))));
    if (problem) return;
    sending = true;
    problem = await onadd({ key: typed!.key, time, ...(sides && { side }) });
    sending = false;
    if (!problem) typed = undefined;
  }
</script>

<button class="button screen-only" aria-haspopup="dialog" onclick={() => (typed = { time: '', key })}>
  <Icon name="plus" /> Add
</button>
{#if typed}
  <Dialog title="Add an event" onclose={() => (typed = problem = undefined)}>
    <form {onsubmit}>
      {#if sides}<Segmented
          label="Side"
          options={sides}
          value={side}
          onchange={(next) => (side = next)}
        />{/if}
      {#each ['time', 'key'] as const as field (field)}
        <Labelled label={field === 'time' ? 'Event time (s)' : 'Key'}>
          {#snippet children(described)}
            <input
              class="input"
              autocomplete="off"
              maxlength={LIMITS.textLength}
              {...described}
              bind:value={() => typed?.[field] ?? '', (text) => typed && (typed[field] = text)}
            />
          {/snippet}
        </Labelled>
      {/each}
      {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
      <button class="button primary" disabled={sending}>Add the event</button>
    </form>
  </Dialog>
{/if}

<style>
  form {
    display: grid;
    gap: 0.75rem;
  }
</style>
