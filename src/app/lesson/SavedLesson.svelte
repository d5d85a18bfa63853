<!-- A lesson for a learner: it starts where they left off, and keeps what they do. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { loadLesson } from '../../client/course';
  import { progress } from '../../client/progress.svelte';
  import { openLab } from '../../labs/labs';
  import type { Lesson } from '../../lesson/model';
  import Icon from '../../ui/Icon.svelte';
  import { place } from '../shell/place.svelte';
  import LessonView from './LessonView.svelte';
  import { Player } from './player.svelte';

  let props: { lesson: Lesson } = $props();
  const lesson = untrack(() => props.lesson);
  const { id, next } = lesson;

  const saved = untrack(() => progress.of(id));
  const player = new Player(lesson, {
    done: saved.done,
    step: place.url.searchParams.get('step') ?? saved.step,
  });
  player.onanswer = ({ correct }) => {
    const exercise = player.step?.task?.review;
    if (!correct && exercise) progress.answered(exercise, false);
  };

  /** Fetches a lesson and its first lab ahead of the click. */
  async function warm(lessonId: string) {
    const [{ scene }] = (await loadLesson(lessonId)).steps;
    if (scene) await openLab(scene.scenario);
  }

  function startAgain() {
    progress.updateLesson(id, () => ({ done: [], step: '' }));
    place.go(`lessons/${id}`, { replace: true });
    location.reload();
  }

  $effect(() => {
    const { finished, context, stepId } = player;
    const step = player.step?.detour ? (context.origin ?? '') : stepId;
    untrack(() => {
      progress.updateLesson(id, (before) => ({
        step,
        done: [...new Set([...before.done, ...context.done])],
        finished: finished || before.finished,
      }));
      if (place.url.search) place.go(`lessons/${id}`, { replace: true });
    });
    if (next && player.index >= player.path.length - 1) warm(next.id).catch(() => undefined);
  });
</script>

<LessonView {player} work={progress.of(id)} onwork={(work) => progress.updateLesson(id, () => work)}>
  {#snippet ending()}
    <p class="goal"><Icon name="check" /> {lesson.goal}</p>
    {#if next}
      <a class="next" href="lessons/{next.id}">
        <span class="eyebrow">Next: lesson {next.number}</span>
        <b>{next.title} <Icon name="right" /></b>
      </a>
    {/if}
    <p class="links">
      <a class="button" href="./#course">Course map</a>
      <a class="button" href="review?lesson={id}">Practise with new numbers</a>
      <a class="button" href="lessons/{id}/print">Print</a>
      <a class="button" href="lessons/{id}/guide">Teacher guide</a>
      <button class="button" onclick={startAgain}>Start again</button>
    </p>
  {/snippet}
</LessonView>
{#if !progress.kept}
  <p class="problem unkept" role="alert">
    This browser is not keeping your progress. Export it from the course page before you close this tab.
  </p>
{/if}

<style>
  .goal {
    display: flex;
    align-items: center;
    gap: 0.75rem;
    padding: 1.25rem;
    border-radius: var(--radius);
    background: var(--watermark-wash);
    color: var(--watermark-text);
    font-size: 1.125rem;
    font-weight: 600;
  }
  .next {
    display: grid;
    gap: 0.25rem;
    padding: 1.25rem;
    border-radius: var(--radius);
    background: var(--ink);
    color: var(--paper);
    text-decoration: none;
  }
  .next span {
    color: inherit;
  }
  .next b {
    display: flex;
    align-items: center;
    justify-content: space-between;
    font-size: 1.25rem;
    font-weight: 600;
  }
  .links {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }
  .unkept {
    position: fixed;
    right: 0;
    bottom: 0;
    padding: 0.25rem 0.75rem;
    background: var(--dropped-wash);
  }
</style>
