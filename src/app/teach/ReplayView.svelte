<!-- A student's own variant with one of their attempts in it, and the instructor's mark. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../../client/api';
  import type { ClassDetails } from '../../protocol/classes';
  import type { Replay } from '../../protocol/coursework';
  import Labelled from '../../ui/controls/Labelled.svelte';
  import Select from '../../ui/controls/Select.svelte';
  import Icon from '../../ui/Icon.svelte';
  import Feedback from '../class/Feedback.svelte';
  import Footer from '../class/Footer.svelte';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';
  import Score from '../class/Score.svelte';
  import { timeText } from '../class/wording';
  import Exercise from '../lesson/Exercise.svelte';
  import { place } from '../shell/place.svelte';

  type Props = { taught: ClassDetails; replay: Replay; path: string; itemId: string };
  let { taught, replay, path, itemId }: Props = $props();

  const { student, assignment, attempts, variants, points } = untrack(() => replay);
  const review = $state(untrack(() => ({ ...replay.review })));
  let at = $state(attempts.length - 1);
  const attempt = $derived(attempts.at(at));
  const { shown, solution } = $derived(variants[attempt?.round ?? 0]);
  const isWritten = $derived(shown.ask.type === 'write');
  const gradebook = $derived(`teach/${taught.id}/gradebook/${assignment.id}`);

  const options = $derived(
    Object.fromEntries(
      attempts.map(({ atMs, mark: { score } }, index) => [
        index,
        `${index + 1} of ${attempts.length} · ${timeText(atMs, taught.timeZone)}${score === null ? '' : ` · ${Math.round(100 * score)}%`}`,
      ]),
    ),
  );

  function startMarking(field: HTMLInputElement) {
    field.focus({ preventScroll: true });
    field.form?.scrollIntoView({ block: 'nearest' });
  }

  async function save() {
    await api('PUT', path, { ...review, points: review.points ?? null });
    replay = await api<Replay>('GET', path);
    if (replay.nextWaiting) place.go(`teach/${taught.id}/students/${replay.nextWaiting}/${itemId}`);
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
        <Score standing={replay.standing} outOf={points} />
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
    <Form action={replay.nextWaiting ? 'Save, and mark the next' : 'Save the mark'} onsubmit={save}>
      <Input
        label="Your mark, out of {points}"
        hint={isWritten
          ? 'No late penalty is taken off it.'
          : 'It replaces the automatic mark. Leave it empty to keep that.'}
        type="number"
        min="0"
        max="1000"
        step="any"
        bind:value={review.points}
        {@attach isWritten && startMarking}
      />
      <Labelled label="Comment to the student">
        {#snippet children(described)}
          <textarea class="input" rows="2" maxlength="5000" {...described} bind:value={review.comment}
          ></textarea>
        {/snippet}
      </Labelled>
    </Form>
    {#snippet footer()}<a class="button plain" href={gradebook}><Icon name="left" /> Gradebook</a>{/snippet}
  </Exercise>
{/key}
