<!-- A student's own variant with one of their attempts in it, and the instructor's mark. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api, type ApiError } from '../../client/api';
  import { questionOf } from '../../lesson/question';
  import type { ClassDetails } from '../../protocol/classes';
  import type { Replay } from '../../protocol/coursework';
  import Select from '../../ui/controls/Select.svelte';
  import Icon from '../../ui/Icon.svelte';
  import Feedback from '../class/Feedback.svelte';
  import Footer from '../class/Footer.svelte';
  import Score from '../class/Score.svelte';
  import { timeText } from '../class/wording';
  import Exercise from '../lesson/Exercise.svelte';
  import { place } from '../shell/place.svelte';
  import { Draft } from './draft.svelte';
  import DraftNotice from './DraftNotice.svelte';
  import MarkForm from './MarkForm.svelte';
  import { newsBetween } from './meanwhile';

  type Props = { taught: ClassDetails; replay: Replay; path: string; itemId: string };
  let { taught, replay: opened, path, itemId }: Props = $props();

  let replay = $state.raw(untrack(() => opened));
  const { student, assignment, attempts, variants, points } = $derived(replay);
  let news = $state('');
  const draft = new Draft(
    untrack(() => path),
    () => replay.review,
  );
  const review = $derived(draft.values);
  let at = $state(untrack(() => attempts.length - 1));
  const attempt = $derived(attempts.at(at));
  const { shown, solution } = $derived(variants[attempt?.round ?? 0]);
  const isWritten = $derived(Boolean(questionOf(shown.ask).markedByPerson));
  const gradebook = $derived(`teach/${taught.id}/gradebook/${assignment.id}`);

  const options = $derived(
    Object.fromEntries(
      attempts.map(({ atMs, deduction, mark: { score } }, index) => [
        index,
        `${index + 1} of ${attempts.length} · ${timeText(atMs, taught.timeZone)}${score === null ? '' : ` · ${Math.round(100 * score)}%`}${deduction ? `, less ${Math.round(100 * deduction)}% for wrong options` : ''}`,
      ]),
    ),
  );

  /** Fetches the work again, and gives what it was before. */
  async function refresh() {
    const before = replay;
    replay = await api<Replay>('GET', path);
    if (attempts.length > before.attempts.length) at = attempts.length - 1;
    return before;
  }

  async function save(bonus: boolean) {
    news = '';
    const saving = { points: review.points ?? null, comment: review.comment };
    try {
      await api('PUT', path, { ...saving, bonus, seen: replay.seen });
    } catch (error) {
      if ((error as ApiError).status !== 409) throw error;
      const before = await refresh();
      // What this instructor left alone must not undo what a colleague has written.
      if (saving.points === before.review.points) review.points = replay.review.points;
      if (saving.comment === before.review.comment) review.comment = replay.review.comment;
      news = `Nothing was saved. ${newsBetween(before, replay)} Save again if your mark still holds.`;
      return;
    }
    news = newsBetween({ ...(await refresh()), review: saving }, replay);
    await draft.forget();
    if (replay.nextWaiting && !news) place.go(`teach/${taught.id}/students/${replay.nextWaiting}/${itemId}`);
    return 'Saved.';
  }

  $effect(() => {
    place.crumbs = [{ title: assignment.title, href: gradebook }, { title: student }];
  });
</script>

{#key at}
  <Exercise
    {shown}
    attempt={attempt?.answer}
    mark={isWritten ? undefined : attempt?.mark}
    closed
    onsubmit={() => {}}
  >
    {#snippet above()}
      <Footer>
        <p class="eyebrow">{student}</p>
        <Score standing={replay.standing} worth={points} />
      </Footer>
      {#if attempt}
        <Select
          label="Attempt"
          {options}
          value={String(at)}
          onchange={(index) => void (at = Number(index))}
        />
      {:else}
        <p class="hint">Nothing has been handed in. These are the student's numbers.</p>
      {/if}
    {/snippet}
    <Feedback diagnosis={attempt?.diagnosis} solution={attempt?.mark.score === 1 ? undefined : solution} />
    <MarkForm {replay} bind:review={draft.values} {isWritten} {news} onsave={save}>
      <DraftNotice {draft} />
    </MarkForm>
    {#snippet footer()}<a class="button plain" href={gradebook}><Icon name="left" /> Gradebook</a>{/snippet}
  </Exercise>
{/key}
