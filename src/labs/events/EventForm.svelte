<script lang="ts">
  import { untrack } from 'svelte';
  import type { SIDES } from '../../core/join/scenario';
  import { LIMITS } from '../../core/streaming';
  import { refusalText } from '../../ui/controls/refusal';
  import Labelled from '../../ui/controls/Labelled.svelte';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import { acceptTyped } from '../../ui/controls/typed-time';
  import { writeTime } from './edits';
  import type { StreamLab } from './stream-lab.svelte';

  let { lab, ondone }: { lab: StreamLab; ondone: () => void } = $props();

  const like = untrack(() => lab.draft(0));
  const typed = $state({ time: '', label: like.id!, key: like.key!, value: String(like.value ?? '') });
  let partition = $state(String(like.partition ?? 0));
  let side = $state<(typeof SIDES)[number]>('left');
  let problems = $state<Partial<Record<keyof typeof typed | 'send', string>>>({});
  let sending = $state(false);

  const wanted = $derived(lab.json.partitions ?? 1);
  const partitions = $derived(lab.feed?.partitions || wanted);
  const LABELS = { time: 'Event time (s)', label: 'Label', key: 'Key', value: 'Value (optional)' };

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    let timeMs = 0;
    const value = typed.value.trim() ? Number(typed.value) : undefined;
    problems = {
      time: refusalText(acceptTyped(typed.time, 's', (ms) => void (timeMs = ms))),
      value: Number.isFinite(value ?? 0) ? undefined : 'Type a number such as 2.5, or leave it empty.',
    };
    if (problems.time || problems.value) return;
    const label = typed.label.trim();
    const id = label && label[0] !== '#' ? lab.freeId(label) : like.id;
    sending = true;
    problems.send = await lab.add({
      id,
      ...(label && label !== id && { label }),
      key: typed.key,
      time: writeTime(timeMs),
      ...(lab.sides && { side }),
      ...(partitions > 1 && { partition: Number(partition) }),
      ...(value !== undefined && { value }),
    });
    sending = false;
    if (!problems.send) ondone();
  }
</script>

<form {onsubmit} {@attach (form) => void setTimeout(() => form.querySelector('input')?.focus())}>
  {#each Object.keys(LABELS) as (keyof typeof LABELS)[] as field (field)}
    <Labelled label={LABELS[field]} problem={problems[field]}>
      {#snippet children(described)}
        <input
          class="input"
          autocomplete="off"
          maxlength={LIMITS.textLength}
          placeholder={field === 'time' ? '58, 2m or an ISO instant' : undefined}
          {...described}
          bind:value={typed[field]}
        />
      {/snippet}
    </Labelled>
  {/each}
  {#if lab.sides}
    <Segmented
      label="Side"
      options={{ left: lab.sides[0], right: lab.sides[1] }}
      value={side}
      onchange={(next) => (side = next)}
    />
  {:else}
    <Select
      label="Partition"
      hint={partitions < wanted ? `Clear the topic to make it again with ${wanted}.` : undefined}
      options={Object.fromEntries(Array.from({ length: partitions }, (_, index) => [index, String(index)]))}
      value={partition}
      onchange={(chosen) => void (partition = chosen)}
    />
  {/if}
  <button class="button primary" disabled={sending}>
    {sending ? 'Sending…' : lab.feed ? 'Send' : 'Add the event'}
  </button>
</form>
{#if problems.send}<p class="problem" role="alert">{problems.send}</p>{/if}

<style>
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.75rem;
  }
  button {
    align-self: end;
  }
</style>
