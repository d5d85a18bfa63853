<!-- A step's question for the hall: asked, voted on, then answered. -->
<script lang="ts">
  import { counted } from '../../core/words';
  import { evaluateIfPossible } from '../../lesson/expression/evaluate';
  import type { Task } from '../../lesson/model';
  import Icon from '../../ui/Icon.svelte';
  import Text from '../lesson/Text.svelte';
  import { isPollable } from './beats';
  import type { LessonShow } from './lesson-show.svelte';
  import type { Podium } from './podium.svelte';
  import Votes from './Votes.svelte';

  type Props = { show: LessonShow; task: Task; podium?: Podium; onrevote?: () => void };
  let { show, task, podium, onrevote }: Props = $props();

  const { ask, key } = $derived(task);
  const { stage, step } = $derived(show.beat);
  const answered = $derived(stage === 'answer');
  const poll = $derived(
    podium?.news.poll?.id.startsWith(`${show.lesson.id}/${step.id}/`) ? podium.news.poll : null,
  );
  const tallies = $derived(stage === 'ask' ? undefined : poll?.tallies);
  const reason = $derived(key.type === 'choice' ? key.responses[key.option].feedback : key.solution);
</script>

{#snippet blank(index: number)}
  {#if ask.type === 'fill' && key.type === 'fill'}
    {const { unit, options } = $derived(ask.blanks[index])}
    <b class="blank">{answered ? key.answers[index].value : (options?.join(' / ') ?? '?')}</b>
    {unit}
  {/if}
{/snippet}

<div class="prompt"><Text text={ask.prompt} {blank} /></div>
{#if isPollable(ask)}
  <Votes {task} {tallies} {answered} />
{:else if ask.type === 'goal' && key.type === 'goal'}
  {#each ask.checks as check, index (index)}
    {const met = $derived(evaluateIfPossible(key.checks[index], show.desk.scope) === true)}
    <div class="check">
      <span class={{ met }} role="img" aria-label={met ? 'Met' : 'Open'}><Icon name="check" /></span>
      <Text text={check} />
    </div>
  {/each}
{/if}
{#if answered}
  <Text text={reason} />
{:else if podium && poll}
  {const { voted, present } = $derived(podium.news)}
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
  .blank {
    padding: 0 0.75rem;
    border-bottom: 2px solid var(--ink);
  }
  .check {
    display: flex;
    gap: 0.5rem;
  }
  .check > span {
    display: grid;
    flex: none;
    place-content: center;
    width: 1.5rem;
    height: 1.5rem;
    border: 1px solid var(--edge);
    border-radius: 50%;
    color: transparent;
  }
  .check > .met {
    border-color: var(--watermark);
    background: var(--watermark);
    color: var(--paper);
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
