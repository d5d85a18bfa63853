<script lang="ts">
  import { counted, listed } from '../../core/words';
  import type { RosterEntry } from '../../protocol/classes';
  import { isKnownTo, type Shape } from '../../protocol/mark-files';
  import { nameWithId } from '../../protocol/names';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Toggle from '../../ui/controls/Toggle.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Warning from '../class/Warning.svelte';

  type Props = { href: string; rows: RosterEntry[]; unmarked: boolean; onclose: () => void };
  let { href, rows, unmarked, onclose }: Props = $props();

  const NAMES = { table: 'Spreadsheet', canvas: 'Canvas', moodle: 'Moodle' };
  const HINTS = {
    table: 'A row for each student, and a column for each exercise.',
    canvas: 'A column for each assignment. In Canvas, choose Grades, then Import.',
    moodle:
      'A column for each assignment. In Moodle, choose Grades, then Import, and map “ID number” to the ID number.',
  };
  let target = $state<keyof typeof NAMES>('table');
  let inPoints = $state(false);
  const shape: Shape = $derived(target === 'moodle' && inPoints ? 'moodle-points' : target);
  const leftOut = $derived(rows.filter((row) => !isKnownTo(shape, row)).map(nameWithId));
</script>

<Dialog title="Export marks" {onclose}>
  <Segmented label="For" hideLabel options={NAMES} value={target} onchange={(chosen) => (target = chosen)} />
  <p class="hint">{HINTS[target]}</p>
  {#if target === 'moodle'}
    <Toggle
      label="My grade items exist already, each out of its assignment's points"
      checked={inPoints}
      onchange={(on) => void (inPoints = on)}
    />
    <p class="hint">
      {inPoints
        ? 'The file has points. Map each column to its grade item.'
        : 'The file has percentages, up to 100, as a new grade item is out of 100. Assignments worth 0 points are left out.'}
    </p>
  {/if}
  {#if unmarked}<Warning>Written answers that you have not marked add nothing to the totals.</Warning>{/if}
  {#if leftOut.length > 0}
    <Warning role="alert">
      <p>
        <b>
          {counted(leftOut.length, 'student has', 'students have')} no id in {NAMES[target]}, and will be left
          out.
        </b>
        Import a roster, or type their ids under Students.
      </p>
      <p class="names">{listed(leftOut)}</p>
    </Warning>
  {/if}
  <a class="button large primary" href="{href}&shape={shape}" download>Download CSV</a>
</Dialog>

<style>
  b {
    font-weight: 600;
  }
  .names {
    max-height: 30vh;
    overflow: auto;
    color: var(--ink);
  }
</style>
