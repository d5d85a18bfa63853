<!-- How the file was read, with each choice open to change. -->
<script lang="ts">
  import type { Analysis } from '../../core/advisor/advise';
  import { summaryOf } from '../../core/advisor/wording';
  import { DATE_ORDERS, DECIMAL_MARKS, NO_FIELD, ROLES, UNITS, type Role } from '../../core/import/options';
  import { instant } from '../../core/time';
  import Card from '../../ui/Card.svelte';
  import Field from '../../ui/controls/Field.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import Rows from './Rows.svelte';
  import { study, type Source } from './study.svelte';

  let { source, advice }: { source: Source; advice: Analysis } = $props();

  const SPELLINGS = [
    ['dates', 'Order of dates', DATE_ORDERS],
    ['unit', 'Unit of numeric times', UNITS],
    ['decimal', 'Decimal mark', DECIMAL_MARKS],
  ] as const;
  const { fields, roles, preview, notes, assumedZone, sheet = '', sheets = [] } = $derived(advice.reading);
  const names = $derived(Object.fromEntries(fields.map((name) => [name, name])));
  const firstRows = $derived({
    title: 'The first events',
    columns: ['Line', 'Event time (UTC)', 'Key'],
    rows: preview.map(({ line, timeMs, cells }) => [line, instant(timeMs), cells.key ?? '']),
  });
</script>

<Card title="Fields">
  <p class="hint">{summaryOf(advice)}.</p>
  <!-- A refused choice goes back to what is shown. -->
  {#key study.trouble}
    <div>
      {#if sheets.length > 1}
        <Select
          label="Sheet"
          options={Object.fromEntries(sheets.map((name) => [name, name]))}
          value={sheet}
          onchange={(name) => void study.open(source.file, { sheet: name })}
        />
      {/if}
      {#each Object.keys(ROLES) as Role[] as role (role)}
        <Select
          label={ROLES[role]}
          hint={preview[0].cells[role]?.slice(0, 60) || undefined}
          options={role === 'time' ? names : { ...names, [NO_FIELD]: 'None' }}
          value={roles[role] ?? NO_FIELD}
          onchange={(name) => study.settle(source, role, name)}
        />
      {/each}
      {#if assumedZone}
        <Field
          label="Time zone"
          hint="Such as Europe/Berlin"
          value={assumedZone}
          onchange={(zone) => study.settle(source, 'zone', zone.trim() || undefined)}
        />
      {/if}
    </div>
  {/key}
  <Rows table={firstRows} />
  {#each notes as note, index (index)}<p class="hint">{note}</p>{/each}
  <details>
    <summary class="hint">Dates and numbers</summary>
    <div>
      {#each SPELLINGS as [option, label, choices] (option)}
        <Select
          {label}
          options={{ '': 'As the file shows', ...choices }}
          value={source.options[option] ?? ''}
          onchange={(choice) => study.settle(source, option, choice || undefined)}
        />
      {/each}
    </div>
  </details>
</Card>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(11rem, 100%), 1fr));
    gap: 0.5rem 0.75rem;
    margin: 0.25rem 0;
  }
</style>
