<!-- A student at one exercise. Answers go through the outbox, so none is lost to the network. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { Fetched } from '../../client/fetched.svelte';
  import { outbox, type Draft } from '../../client/outbox.svelte';
  import type { Enrolment } from '../../protocol/classes';
  import type { StudentAssignment, Work } from '../../protocol/coursework';
  import Icon from '../../ui/Icon.svelte';
  import Notice from '../shell/Notice.svelte';
  import { place } from '../shell/place.svelte';
  import Delivery from './Delivery.svelte';
  import Footer from './Footer.svelte';
  import WorkView from './WorkView.svelte';

  let props: { student: Enrolment; itemId: string } = $props();
  const { student, itemId } = untrack(() => props);

  const RECHECK_MS = 20_000;

  const fetched = new Fetched<Work>(`student/exercises/${itemId}`);
  // The fields are filled once, so they must not start from an answer that is out of date.
  fetched.take(undefined);
  const assignments = new Fetched<StudentAssignment[]>('student/assignments');
  const work = $derived(fetched.value);
  const kept = $derived(outbox.drafts[itemId]);
  const refused = $derived(kept?.refused);
  const siblings = $derived(
    assignments.value?.find(({ exercises }) => exercises.some(({ id }) => id === itemId))?.exercises ?? [],
  );
  const next = $derived(siblings[siblings.findIndex(({ id }) => id === itemId) + 1]);

  /** The same answer again, as from a double tap, would only use up an attempt. */
  function handIn(draft: Draft) {
    const isRepeat =
      !work?.mark?.unreadable && JSON.stringify(draft.answer) === JSON.stringify(work?.attempt);
    if (isRepeat) outbox.keep(itemId, undefined);
    else void outbox.handIn(itemId, draft);
  }

  $effect(() => outbox.marked.add(itemId, fetched.take));
  $effect(() => {
    if (refused) void fetched.reload();
  });
  // An extension or another attempt may open it again.
  $effect(() => {
    if (!work?.closed) return;
    const timer = setInterval(() => document.hidden || fetched.reload(), RECHECK_MS);
    return () => clearInterval(timer);
  });
  $effect(() => {
    place.crumbs = [{ title: student.class.name, href: 'class' }, { title: work?.shown.title ?? 'Exercise' }];
  });
</script>

{#if work}
  {const { round } = $derived(work)}
  {#key round}
    <WorkView
      {work}
      timeZone={student.class.timeZone}
      draft={kept?.round === round ? kept.answer : undefined}
      busy={Boolean(kept?.id)}
      sending={outbox.obstacle && 'Waiting to be sent'}
      ondraft={(answer) => outbox.keep(itemId, { round, answer })}
      onsubmit={(answer) => handIn({ round, answer })}
    >
      {#snippet notice()}
        {#if kept}<Delivery draft={kept} {work} />{/if}
      {/snippet}
      {#snippet footer()}
        <Footer>
          <a class="button plain" href="class"><Icon name="left" /> Assignments</a>
          {#if next}
            <a class={['button large', { primary: work.closed }]} href="class/{next.id}">Next exercise</a>
          {/if}
        </Footer>
      {/snippet}
    </WorkView>
  {/key}
{:else if fetched.problem}
  <Notice title="The exercise could not be opened">{fetched.problem}</Notice>
{/if}
