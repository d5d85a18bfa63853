<script lang="ts">
  import { loadGuide, loadLesson } from '../../client/course';
  import { place } from '../shell/place.svelte';
  import type { Params } from '../shell/routes';
  import Loaded from './Loaded.svelte';
  import PaperTask from './PaperTask.svelte';
  import Sheet from './Sheet.svelte';
  import Text from './Text.svelte';

  let { params }: { params: Params } = $props();
  place.crumbs = [{ title: 'Teacher guide' }];
</script>

<Loaded loading={Promise.all([loadLesson(params.id), loadGuide(params.id)])} noun="This teacher guide">
  {#snippet children([lesson, guide])}
    {const path = $derived(lesson.steps.filter(({ detour }) => !detour))}
    <Sheet kicker="Teacher guide · Lesson {lesson.number} · {lesson.minutes} minutes" title={lesson.title}>
      {#snippet actions()}
        <a class="button" href="lessons/{lesson.id}">Open the lesson</a>
        <a class="button" href="present?lesson={lesson.id}">Present</a>
        <a class="button" href="lessons/{lesson.id}/print">Worksheet</a>
        <button class="button primary" onclick={() => print()}>Print</button>
      {/snippet}
      <p><b>{lesson.question}</b> The learner’s goal: “{lesson.goal}”</p>
      <Text text={guide.body} />
      {#if guide.beliefs.length > 0}
        <h2>Wrong beliefs that the questions bring out</h2>
        <ul>
          {#each guide.beliefs as { id, statement } (id)}<li>“{statement}”</li>{/each}
        </ul>
      {/if}
      <h2>Step by step, with answers</h2>
      {#each lesson.steps as step (step.id)}
        <h3>{step.detour ? 'Detour:' : `${path.indexOf(step) + 1}.`} {step.title}</h3>
        <Text text={guide.notes[step.id] ?? []} />
        {#if step.task}<PaperTask task={step.task} answers />{/if}
      {/each}
      {#if guide.exercises.length > 0}
        <h2>Exercises for assignments</h2>
        <ul>
          {#each guide.exercises as { id, title } (id)}<li>{title}</li>{/each}
        </ul>
      {/if}
    </Sheet>
  {/snippet}
</Loaded>

<style>
  h2,
  h3 {
    font-size: 1rem;
    break-after: avoid;
  }
  h2 {
    padding-top: 0.75rem;
    font-size: 1.0625rem;
  }
  ul {
    margin: 0;
    padding-left: 1.375rem;
  }
</style>
