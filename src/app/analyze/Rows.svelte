<script lang="ts">
  import type { Table } from '../../core/kind';
  import DataTable from '../../ui/DataTable.svelte';

  let { table }: { table: Table } = $props();
</script>

<DataTable
  caption={table.title}
  columns={table.columns}
  count={table.rows.length}
  values={(row) => table.rows[row]}
  empty="None."
/>
{#if table.note}<p class="hint">{table.note}</p>{/if}
