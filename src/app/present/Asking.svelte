<!-- A step's question for the audience: asked, voted on, then answered. -->
<script lang="ts">
  import { counted } from '../../core/words';
  import type { Task } from '../../lesson/model';
  import { isPollable, questionOf, solutionTo } from '../../lesson/question';
  import { fieldsOf } from '../lesson/fields';
  import Text from '../lesson/Text.svelte';
  import type { LessonShow } from './lesson-show.svelte';
  import type { PresenterClient } from './presenter-client.svelte';
  import Votes from './Votes.svelte';

  type Props = { show: LessonShow; task: Task; lecture?: PresenterClient; onrevote?: () => void };
  let { show, task, lecture, onrevote }: Props = $props();

  const { ask, key } = $derived(task);
  const { stage, step } = $derived(show.beat);
  const answered = $derived(stage === 'answer');
  const poll = $derived(
    lecture?.news.poll?.id.startsWith(`${show.lesson.id}/${step.id}/`) ? lecture.news.poll : null,
  );
  const tallies = $derived(stage === 'ask' ? undefined : poll?.tallies);
  const Fields = $derived(fieldsOf(ask));
  const met = $derived(questionOf(ask).inLab?.met(key, show.host.scope));
</script>

<Fields {ask} medium="slide" answers={answered ? key : undefined} {met}>
  {#snippet prompt(blank)}<div class="prompt"><Text text={ask.prompt} {blank} /></div>{/snippet}
</Fields>
{#if isPollable(ask)}<Votes {task} {tallies} {answered} />{/if}
{#if answered}
  <Text text={solutionTo(task).text} />
{:else if lecture && poll}
  {const { voted, present } = $derived(lecture.news)}
  <div class="turnout">
    {#if stage === 'ask'}
      <p>{poll.round > 1 ? 'Second vote' : 'Vote now'}: <b>{voted}</b> of {Math.max(voted, present)}</p>
      <progress aria-label="Voted" value={voted} max={Math.max(1, present)}></progress>
    {:else}
      <p>{counted(voted, 'vote')}</p>
      {#if onrevote}<button class="button" aria-keyshortcuts="V" onclick={onrevote}>
          Discuss and vote again
        </button>{/if}
    {/if}
  </div>
{/if}

<style>
  .prompt {
    font-size: 1.125rem;
    font-weight: 600;
  }
  .turnout {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.25rem;
    margin-top: auto;
    font-variant-numeric: tabular-nums;
  }
  .turnout b {
    font-size: 1.5rem;
  }
  progress {
    width: 100%;
    accent-color: var(--ink);
  }
</style>
