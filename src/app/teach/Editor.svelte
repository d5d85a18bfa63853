<script lang="ts">
  import { sum } from 'd3-array';
  import { tick, untrack } from 'svelte';
  import { api } from '../../client/api';
  import { counted } from '../../core/words';
  import type { Catalogue } from '../../lesson/coursework';
  import {
    assignmentSettings,
    type AssignmentSettings,
    type SavedAssignment,
  } from '../../protocol/assignments';
  import type { ClassDetails } from '../../protocol/classes';
  import Form from '../class/Form.svelte';
  import Page from '../class/Page.svelte';
  import { localTime, pointsText } from '../class/wording';
  import { place } from '../shell/place.svelte';
  import Columns from './Columns.svelte';
  import Confirm from './Confirm.svelte';
  import Picker from './Picker.svelte';
  import Rules from './Rules.svelte';

  type Props = { taught: ClassDetails; catalogue: Catalogue[]; id?: string; saved?: SavedAssignment };
  let { taught, catalogue, id, saved }: Props = $props();

  const WEEK_MS = 7 * 86_400_000;
  function fresh() {
    const day = localTime(Date.now() + WEEK_MS, taught.timeZone).slice(0, 10);
    return { ...assignmentSettings.parse({ title: '-', due: `${day}T23:59` }), title: '' };
  }

  let settings = $state<AssignmentSettings>(untrack(() => saved ?? fresh()));
  let previewing = $state<string>();
  const path = $derived(`classes/${taught.id}/assignments${id ? `/${id}` : ''}`);
  const firstLesson = $derived(
    catalogue
      .flatMap(({ lessons }) => lessons)
      .find(
        ({ id }) =>
          settings.lessons.includes(id) || settings.exercises.some((one) => one.id.startsWith(`${id}/`)),
      ),
  );
  const titled = $derived({
    ...settings,
    title: settings.title.trim() || (firstLesson?.title ?? 'Assignment'),
  });

  const leave = () => place.go(`teach/${taught.id}`);
  const save = () => api(id ? 'PUT' : 'POST', path, { ...titled, seen: saved?.seen }).then(leave);

  let rules: HTMLElement;
  let tried: HTMLElement | null;
  async function preview(exercise?: string) {
    if (!previewing) tried = document.activeElement as HTMLElement | null;
    previewing = exercise;
    await tick();
    (exercise ? document.querySelector('main') : tried)?.focus();
  }

  $effect(() => {
    place.crumbs = [
      { title: 'Assignments', href: `teach/${taught.id}` },
      { title: previewing ? 'Try' : id ? 'Edit' : 'New' },
    ];
  });
</script>

{#if previewing}
  {#await import('./Preview.svelte') then { default: Preview }}
    <Preview {taught} assignment={id} settings={titled} bind:exercise={() => previewing, preview} />
  {/await}
{/if}
<div hidden={Boolean(previewing)}>
  <Page width="wide" kicker={taught.name} title={id ? 'Edit the assignment' : 'New assignment'}>
    {#snippet actions()}
      {#if id}
        <Confirm
          label="Delete"
          title="Delete this assignment?"
          action="Delete for good"
          onconfirm={() => api('DELETE', path).then(leave)}
        >
          This deletes every answer to it, and their marks. To hide it and keep them, make it a draft instead.
        </Confirm>
      {/if}
      <a class="button" href="teach/{taught.id}">Cancel</a>
    {/snippet}
    <Columns>
      <Picker
        {catalogue}
        {saved}
        bind:settings
        ontry={preview}
        ondone={() => rules.querySelector('input')?.focus()}
      />
      {#snippet aside()}
        <section class="panel" aria-label="Times and rules" bind:this={rules}>
          <Form
            action={id ? 'Save' : settings.published ? 'Assign' : 'Save the draft'}
            look="large primary"
            onsubmit={save}
          >
            <Rules bind:settings timeZone={taught.timeZone} suggestedTitle={firstLesson?.title} />
            <p class="hint" role="status">
              {counted(settings.lessons.length, 'lesson')} · {counted(settings.exercises.length, 'exercise')} ·
              {pointsText(sum(settings.exercises, ({ points }) => points))}
            </p>
            {#snippet beside()}
              <button
                class="button large"
                type="button"
                disabled={settings.exercises.length === 0}
                onclick={() => preview(settings.exercises[0].id)}
              >
                Preview as a student
              </button>
            {/snippet}
          </Form>
        </section>
      {/snippet}
    </Columns>
  </Page>
</div>

<style>
  /* The form is taller than a small laptop's screen, and its buttons are what the page is for. */
  section :global(form > div:last-child) {
    position: sticky;
    bottom: 0;
    margin-block: -0.75rem;
    padding-block: 0.75rem;
    background: var(--paper);
  }
  section :global(:is(input, select)) {
    scroll-margin-bottom: 5rem;
  }
</style>
