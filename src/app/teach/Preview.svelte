<!-- An exercise as a student will meet it under the rules being edited. The server marks it and keeps nothing. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../../client/api';
  import type { Submission } from '../../lesson/model';
  import type { AssignmentSettings } from '../../protocol/assignments';
  import type { ClassDetails } from '../../protocol/classes';
  import type { Work } from '../../protocol/coursework';
  import Icon from '../../ui/Icon.svelte';
  import Footer from '../class/Footer.svelte';
  import Page from '../class/Page.svelte';
  import WorkView from '../class/WorkView.svelte';

  type Props = { taught: ClassDetails; assignment?: string; settings: AssignmentSettings; exercise?: string };
  let { taught, assignment, settings, exercise = $bindable() }: Props = $props();

  let shown = $state.raw<{ seed: number; answers: Submission[]; work: Work }>();
  let problem = $state('');
  let busy = $state(false);
  const at = $derived(settings.exercises.findIndex(({ id }) => id === exercise));
  const next = $derived(at < 0 ? undefined : settings.exercises[at + 1]);

  async function show(seed = Math.floor(Math.random() * 2 ** 31), answers: Submission[] = []) {
    [busy, problem] = [true, ''];
    try {
      const work = await api<Work>('POST', `classes/${taught.id}/preview`, {
        settings,
        assignment,
        exercise,
        seed,
        answers,
      });
      shown = { seed, answers: work.mark?.unreadable ? answers.slice(0, -1) : answers, work };
    } catch (error) {
      problem = (error as Error).message;
    }
    busy = false;
  }

  $effect(() => {
    if (exercise) untrack(() => void show());
    scrollTo(0, 0);
  });
</script>

{#snippet back()}
  <button class="button plain" onclick={() => (exercise = undefined)}>
    <Icon name="left" /> Back to editing
  </button>
{/snippet}

{#if shown}
  {const { seed, answers, work } = $derived(shown)}
  {#key seed}
    <WorkView
      {work}
      timeZone={taught.timeZone}
      {busy}
      onsubmit={(answer) => show(seed, [...answers, answer])}
    >
      {#snippet notice()}{#if problem}<p class="problem" role="alert">{problem}</p>{/if}{/snippet}
      {#snippet footer()}
        <Footer>
          {@render back()}
          <button class="button" onclick={() => show()}>New numbers</button>
          {#if next}<button class="button primary" onclick={() => (exercise = next.id)}>Next</button>{/if}
        </Footer>
      {/snippet}
    </WorkView>
  {/key}
{:else if problem}
  <Page title="There is no preview" actions={back}><p role="alert">{problem}</p></Page>
{/if}
