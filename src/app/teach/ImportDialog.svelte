<!-- Reads a roster, shows what it would change, and changes it only when told to. -->
<script lang="ts">
  import { api } from '../../client/api';
  import { counted, listed } from '../../core/words';
  import { CLASS_LIMITS, type ClassDetails, type RosterPlan } from '../../protocol/classes';
  import Labelled from '../../ui/controls/Labelled.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { focus } from '../../ui/focus';
  import Form from '../class/Form.svelte';

  type Props = { taught: ClassDetails; onimported: () => Promise<void>; onclose: () => void };
  let { taught, onimported, onclose }: Props = $props();

  const CHANGES = {
    linked: 'Joined by name; gets this id',
    updated: 'Updated',
    added: 'New',
    same: 'Already here',
  };
  const order = Object.keys(CHANGES);

  let chosen = $state.raw<File>();
  let pasted = $state('');
  let read = $state.raw<{ file: Blob; plan: RosterPlan }>();
  const send = (file: Blob, query = '') =>
    api<RosterPlan>('POST', `classes/${taught.id}/students${query}`, file);

  async function preview() {
    const file = chosen ?? new Blob([pasted]);
    if (file.size > CLASS_LIMITS.rosterBytes)
      throw new Error('A roster may be at most 5 MB. Keep only the names and ids.');
    read = { file, plan: await send(file, '?preview') };
  }

  function choose({ currentTarget }: { currentTarget: HTMLInputElement }) {
    chosen = currentTarget.files?.[0];
    if (chosen) currentTarget.form?.requestSubmit();
  }
</script>

<Dialog title="Import a roster" wide={Boolean(read)} {onclose}>
  {#if read}
    {const { file, plan } = $derived(read)}
    {const without = $derived(
      plan.students.filter(({ schoolId, canvasId }) => !schoolId && !canvasId).length,
    )}
    <Form
      action="Import {counted(plan.students.length, 'student')}"
      onsubmit={() => send(file).then(onimported).then(onclose)}
    >
      <p class="hint">
        {plan.columns.length > 0
          ? `Read from ${listed(plan.columns.map((column) => `“${column}”`))}. No other column is kept.`
          : 'Read as one name a line.'}
        {#if plan.sheet}Only the sheet “{plan.sheet}” was read; paste any other's cells afterwards.{/if}
        {#if without > 0}{counted(without, 'student has', 'students have')} no id, which Canvas and Moodle will
          need.{/if}
      </p>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="scrolls" tabindex="0" role="region" aria-label="What will be imported" {@attach focus}>
        <table>
          <thead><tr><th>Name</th><th>Student ID</th><th>Change</th></tr></thead>
          <tbody>
            {#each plan.students.toSorted((a, b) => order.indexOf(a.change) - order.indexOf(b.change)) as student (student)}
              <tr>
                <th scope="row">{student.name}</th>
                <td>{student.schoolId || (student.canvasId && `Canvas ${student.canvasId}`)}</td>
                <td class="quiet">{CHANGES[student.change]}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      {#snippet beside()}
        <button class="button plain" type="button" onclick={() => (read = chosen = undefined)}>
          Choose another
        </button>
      {/snippet}
    </Form>
  {:else}
    <Form action="Read it" onsubmit={preview}>
      <Labelled label="A spreadsheet" hint="Excel or CSV, such as a gradebook from Canvas or Moodle.">
        {#snippet children(described)}
          <input class="input" type="file" accept=".csv,.tsv,.txt,.xlsx" {...described} onchange={choose} />
        {/snippet}
      </Labelled>
      <Labelled label="Or paste its cells, or one name a line">
        {#snippet children(described)}
          <textarea
            class="input"
            rows="6"
            placeholder="Name, Student ID"
            {...described}
            bind:value={pasted}
            oninput={() => (chosen = undefined)}></textarea>
        {/snippet}
      </Labelled>
    </Form>
  {/if}
</Dialog>

<style>
  .scrolls {
    max-height: 55vh;
  }
  ::file-selector-button {
    margin-right: 0.75rem;
    padding: 0 0.75rem 0 0;
    border: 0;
    border-right: 1px solid var(--line);
    background: none;
    color: var(--ink);
    font: inherit;
    font-weight: 600;
    cursor: pointer;
  }
</style>
