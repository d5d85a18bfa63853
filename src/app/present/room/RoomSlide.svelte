<!-- The room's sales in the windows lab, beside the few controls that decide which of them count. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { counted, percent } from '../../../core/words';
  import { totalsOf, type Events } from '../../../core/streaming';
  import { withColumns } from '../../../core/windows/scenario/parse';
  import type { WindowsJson } from '../../../core/windows/scenario/schema';
  import windows from '../../../core/windows/kind';
  import type { Shown } from '../../../labs/lab';
  import { loadLab } from '../../../labs/labs';
  import { ROOM_LIMITS } from '../../../protocol/room';
  import Glyph from '../../../ui/plot/Glyph.svelte';
  import { Workbench } from '../../../ui/workbench.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import Invitation from '../Invitation.svelte';
  import type { PresenterClient } from '../presenter-client.svelte';
  import RoomSlider from './RoomSlider.svelte';
  import { columnsOf, jsonOf, OUTCOMES, runOf } from './stream';
  import TillsDialog from './TillsDialog.svelte';

  let { lecture }: { lecture: PresenterClient } = $props();

  type RoomJson = WindowsJson & { sales?: Events };
  const CLICK_MS = 5000;
  const REHEARSAL_TILLS = 24;
  const LIVE = { panels: ['plot'], controls: [] };
  /** The reason of the latest sale would only flicker while sales come in. */
  const PAUSED = { panels: ['plot', 'why'], controls: [] };

  const { sizeMs, maxDelayMs, latenessMs, paused } = $derived(lecture.settings);
  const { tills, room } = $derived(lecture.news);
  const sales = $derived(columnsOf(lecture.arrivals));
  const loading = loadLab('windows');

  function parse(json: unknown) {
    const { sales, ...settings } = json as RoomJson;
    return withColumns(settings, sales!);
  }
  const bench = untrack(
    () =>
      new Workbench({ ...windows, parse }, jsonOf(lecture.settings) as RoomJson, runOf(lecture.settings, [])),
  );
  $effect.pre(() => {
    const json = { ...jsonOf({ sizeMs, maxDelayMs, latenessMs }), sales };
    untrack(() => bench.load(json));
  });

  let shown = $state.raw<Shown>();
  const totals = $derived(
    totalsOf(bench.trace, Math.min(shown?.playhead.position ?? Infinity, bench.trace.steps)),
  );
  const counts = $derived({ 'on-time': totals.onTime, late: totals.late, dropped: totals.dropped });

  // The code stays up until the instructor is ready, however soon the first sale comes.
  let inviting = $state<boolean>();
  $effect.pre(() => {
    if (room) inviting ??= untrack(() => lecture.arrivals.length === 0);
  });
  let dialog = $state<'tills' | 'clear'>();

  export function next() {
    if (inviting) inviting = false;
    else lecture.tune({ latenessMs: Math.min(latenessMs + CLICK_MS, ROOM_LIMITS.settingMs) });
  }

  export function back() {
    if (!inviting) lecture.tune({ latenessMs: Math.max(latenessMs - CLICK_MS, 0) });
  }

  function rehearse() {
    lecture.tune({ simulated: REHEARSAL_TILLS, paused: false });
    inviting = false;
  }

  function clear() {
    lecture.socket.post({ type: 'clear' });
    lecture.tune({ paused: false });
    dialog = undefined;
  }
</script>

{#if inviting}
  <Invitation {lecture} title="Your phone is a till">
    <div class="buttons">
      <button class="button large primary" onclick={next}>Show the stream</button>
      <button class="button large" onclick={rehearse}>Rehearse</button>
    </div>
  </Invitation>
{:else if room}
  <div class="room">
    <h1 class="unseen">The room</h1>
    <div class="lab">
      {#await loading then Lab}<Lab {bench} view={paused ? PAUSED : LIVE} bind:shown />{/await}
    </div>
    <aside aria-label="The room’s controls">
      <p class="share">
        <b>{totals.events ? percent(1 - totals.droppedShare) : '–'}</b>
        of {counted(totals.events, 'sale')} counted
      </p>
      <dl>
        {#each ['on-time', 'late', 'dropped'] as const as tone (tone)}
          <div data-tone={tone}>
            <dt><Glyph {tone} /> {OUTCOMES[tone]}</dt>
            <dd>{counts[tone].toLocaleString('en')}</dd>
          </div>
        {/each}
        <div class="quiet">
          <dt>out of order</dt>
          <dd>{totals.outOfOrder.toLocaleString('en')}</dd>
        </div>
      </dl>
      <RoomSlider {lecture} name="latenessMs" label="Allowed lateness" tone="late" large />
      <RoomSlider {lecture} name="maxDelayMs" label="Max delay" tone="watermark" />
      {#if room.full}
        <p class="problem">The room is full. Clear it to go on.</p>
      {:else}
        <p class="hint">
          {counted(tills.length, 'till')}: {tills.filter(({ offline }) => offline).length} offline,
          {counted(tills.filter(({ skewMs }) => skewMs).length, 'wrong clock')}
        </p>
      {/if}
      <div class="buttons">
        <button class="button primary" onclick={() => lecture.tune({ paused: !paused })}>
          {paused ? 'Resume' : 'Pause sales'}
        </button>
        <button class="button" onclick={() => (dialog = 'clear')}>Clear</button>
        <button class="button" onclick={() => (dialog = 'tills')}>Tills</button>
      </div>
    </aside>
  </div>
{/if}

{#if dialog === 'tills'}
  <TillsDialog {lecture} trace={bench.trace} onclose={() => (dialog = undefined)} />
{:else if dialog === 'clear'}
  <Dialog title="Clear the room?" onclose={() => (dialog = undefined)}>
    <p>Its topic is emptied, offline tills lose what they hold, and the clock starts again.</p>
    <p><button class="button large primary" onclick={clear}>Clear the room</button></p>
  </Dialog>
{/if}

<style>
  .room {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .lab {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    margin: 0.375rem;
    container: lab / inline-size;
  }
  aside {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    gap: 0.5rem;
    width: 16rem;
    padding: 0.875rem 1rem 0.75rem;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    background: var(--paper);
  }
  .share {
    color: var(--quiet);
  }
  .share b {
    display: block;
    color: var(--ink);
    font-size: 3.25rem;
    letter-spacing: -0.03em;
    line-height: 1;
  }
  dl div {
    display: flex;
    justify-content: space-between;
    font-size: 1.0625rem;
  }
  dl [data-tone] {
    color: var(--tone-text);
    font-weight: 600;
  }
  .buttons {
    display: flex;
    gap: 0.375rem;
  }
  .buttons .primary {
    flex: 1;
  }
</style>
