<!-- One round of a poll on a student's screen. -->
<script lang="ts">
  import type { Mark, Submission, Task } from '../../lesson/model';
  import { judge, questionOf } from '../../lesson/question';
  import type { PollState } from '../../protocol/lecture';
  import Question from '../lesson/Question.svelte';
  import Votes, { letterOf } from '../present/Votes.svelte';
  import type { StudentClient } from './student-client.svelte';

  let {
    lecture,
    poll,
    task,
    answered,
  }: { lecture: StudentClient; poll: PollState; task: Task; answered: boolean } = $props();

  const { vote } = $derived(lecture);
  const closed = $derived(Boolean(poll.tallies));
  const isTyped = $derived(!questionOf(task.ask).poll?.ballot);
  const ask = $derived(
    'options' in task.ask
      ? { ...task.ask, options: task.ask.options.map((label, option) => `${letterOf(option)}. ${label}`) }
      : task.ask,
  );
  let typed = $state.raw<Submission>();
  let unreadable = $state.raw<Mark>();
  const answer = $derived(vote?.answer);
  const mark = $derived(answered && answer ? judge(task, answer) : unreadable);

  function cast(given: Submission) {
    const judged = judge(task, given);
    unreadable = judged.unreadable ? judged : undefined;
    if (!unreadable) lecture.cast(given);
  }

  const status = $derived.by(() => {
    if (closed) return vote ? 'Voting has closed.' : 'Voting has closed. You did not vote.';
    if (vote)
      return vote.taken ? 'Your vote is in. You can change it until the reveal.' : 'Sending your vote…';
    return poll.round > 1
      ? 'Second vote: talk it over, then answer again.'
      : 'Nobody sees who voted for what.';
  });
</script>

<Question
  {ask}
  {mark}
  {closed}
  draft={closed ? answer : (typed ?? answer)}
  ondraft={(draft) => (isTyped ? (typed = draft) : cast(draft))}
  onsubmit={cast}
  action={isTyped ? 'Vote' : undefined}
>
  <p class="hint" role="status">{status}</p>
</Question>
{#if poll.tallies?.some(({ votes }) => votes > 0)}
  <h2 class="eyebrow">How the room voted</h2>
  <Votes {task} tallies={poll.tallies} {answered} />
{/if}
