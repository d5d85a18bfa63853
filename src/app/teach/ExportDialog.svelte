<script lang="ts">
  import { counted, listed } from '../../core/words';
  import type { RosterEntry } from '../../protocol/classes';
  import { isKnownTo, type Shape } from '../../protocol/mark-files';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Dialog from '../../ui/Dialog.svelte';

  type Props = { href: string; rows: RosterEntry[]; unmarked: boolean; onclose: () => void };
  let { href, rows, unmarked, onclose }: Props = $props();

  const NAMES = { table: 'Spreadsheet', canvas: 'Canvas', moodle: 'Moodle' };
  const HINTS = {
    table: 'A row for each student, and a column for each exercise.',
    canvas: 'A column for each assignment. In Canvas, choose Grades, then Import.',
    moodle:
      'A column for each assignment. In Moodle, choose Grades, then Import, and map “ID number” to the ID number.',
  };
  let shape = $state<Shape>('table');
  const leftOut = $derived(rows.filter((row) => !isKnownTo(shape, row)).map(({ name }) => name));
</script>

<Dialog title="Export marks" {onclose}>
  <Segmented label="For" hideLabel options={NAMES} value={shape} onchange={(chosen) => (shape = chosen)} />
  <p class="hint">{HINTS[shape]}</p>
  {#if unmarked}<p class="warning">
      Written answers that you have not marked add nothing to the totals.
    </p>{/if}
  <div role="status" class={{ warning: leftOut.length > 0, unseen: leftOut.length === 0 }}>
    {#if leftOut.length > 0}
      <b>
        {counted(leftOut.length, 'student has', 'students have')} no id in {NAMES[shape]}, and will be left
        out.
      </b>
      Import a roster, or type their ids under Students.
      <p>{listed(leftOut)}</p>
    {/if}
  </div>
  <a class="button large primary" href="{href}&shape={shape}" download>Download CSV</a>
</Dialog>

<style>
  .warning {
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius-small);
    background: var(--late-wash);
    color: var(--late-text);
    font-size: 0.875rem;
  }
  b {
    font-weight: 600;
  }
  div p {
    max-height: 30vh;
    margin-top: 0.375rem;
    overflow: auto;
    color: var(--ink);
  }
</style>
