<!-- The room's rarer settings, and its tills by number. -->
<script lang="ts">
  import { seconds } from '../../../core/time';
  import { Verdict, type Trace } from '../../../core/streaming';
  import { ROOM_LIMITS, tillName } from '../../../protocol/room';
  import Segmented from '../../../ui/controls/Segmented.svelte';
  import Toggle from '../../../ui/controls/Toggle.svelte';
  import DataTable from '../../../ui/DataTable.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import type { PresenterClient } from '../presenter-client.svelte';
  import RoomSlider from './RoomSlider.svelte';

  let { lecture, trace, onclose }: { lecture: PresenterClient; trace: Trace; onclose: () => void } = $props();

  const SIMULATED = {
    0: 'None',
    6: '6',
    24: '24',
    150: '150',
    [ROOM_LIMITS.simulated]: String(ROOM_LIMITS.simulated),
  };

  let wanted = $state('');
  const rows = $derived.by(() => {
    const { tills, removed } = lecture.news;
    const all: Record<string, { till: string; sold: number; dropped: number; state: string }> =
      Object.create(null);
    const rowOf = (till: string) => (all[till] ??= { till, sold: 0, dropped: 0, state: 'gone' });
    lecture.arrivals.forEach(([, , till], step) => {
      rowOf(till).sold++;
      if (trace.verdict[step] === Verdict.dropped) rowOf(till).dropped++;
    });
    for (const { till, offline, skewMs } of tills) {
      const clock = skewMs ? `, ${seconds(Math.abs(skewMs))} ${skewMs > 0 ? 'fast' : 'slow'}` : '';
      rowOf(till).state = (offline ? 'offline' : 'online') + clock;
    }
    for (const till of removed) rowOf(till).state = 'removed';
    const order = new Intl.Collator('en', { numeric: true });
    return Object.values(all)
      .filter(({ till, state }) =>
        `${tillName(till)} ${state}`.toLowerCase().includes(wanted.trim().toLowerCase()),
      )
      .sort(
        (a, b) =>
          Number(a.till.startsWith('sim')) - Number(b.till.startsWith('sim')) ||
          order.compare(a.till, b.till),
      );
  });
</script>

<Dialog title="Tills" wide {onclose}>
  <div class="settings">
    <Segmented
      label="Simulated tills"
      options={SIMULATED as Record<string, string>}
      value={String(lecture.settings.simulated)}
      onchange={(count) => lecture.tune({ simulated: Number(count) })}
    />
    <RoomSlider {lecture} name="sizeMs" label="Window size" />
    <Toggle
      label="Allow fast clocks"
      checked={lecture.settings.fastClocks}
      onchange={(fastClocks) => void lecture.tune({ fastClocks })}
    />
    <input
      class="input"
      type="search"
      aria-label="Find a till"
      placeholder="Find: 12, offline, fast…"
      bind:value={wanted}
    />
  </div>
  <DataTable
    caption="Tills"
    columns={['Till', 'State', 'Sales', 'Dropped', 'Action']}
    count={rows.length}
    pageSize={6}
    empty="No tills."
    values={(at) => [tillName(rows[at].till), rows[at].state, rows[at].sold, rows[at].dropped]}
  >
    {#snippet cells(at)}
      {const { till, state } = $derived(rows[at])}
      {const action = $derived(state === 'removed' ? 'Let back in' : 'Remove')}
      <td>
        <button
          class="button"
          aria-label="{action}: {tillName(till)}"
          onclick={() => lecture.socket.post({ type: 'remove', till, removed: state !== 'removed' })}
        >
          {action}
        </button>
      </td>
    {/snippet}
  </DataTable>
</Dialog>

<style>
  .settings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr));
    align-items: center;
    gap: 0.5rem 2rem;
  }
  td {
    --target: 1.5rem;
  }
</style>
