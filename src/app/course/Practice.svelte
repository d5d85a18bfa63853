<!-- One exercise, marked here in the browser. The first answer decides when it comes back. -->
<script lang="ts" module>
  // Variants are taken in turn, so that asking again always gives new numbers.
  let turn = Math.floor(Math.random() * 1000);
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { progress } from '../../client/progress.svelte';
  import type { Mark, Submission, Variant } from '../../lesson/model';
  import { judgeVariant, solutionTo } from '../../lesson/question';
  import Exercise from '../lesson/Exercise.svelte';
  import Text from '../lesson/Text.svelte';

  type Props = { variants: Variant[]; count: string; onnext: () => void; onleave: () => void };
  let { variants, count, onnext, onleave }: Props = $props();

  const { shown, key } = untrack(() => variants[turn++ % variants.length]);
  let mark = $state.raw<Mark>();
  const answered = $derived(mark !== undefined && !mark.unreadable);

  async function onsubmit(answer: Submission) {
    mark = await judgeVariant({ shown, key }, answer);
    if (!mark.unreadable) progress.answered(shown.exercise, mark.correct);
  }
</script>

<Exercise {shown} {onsubmit} {mark} closed={answered}>
  {#snippet above()}<p class="eyebrow">{count}</p>{/snippet}
  {#if answered && !mark?.correct}
    <p class="eyebrow">Solution</p>
    {const { answer } = solutionTo({ ask: shown.ask, key })}
    {#if answer}<p><b>{answer}</b></p>{/if}
    <Text text={key.solution} />
  {/if}
  {#snippet footer()}
    <div>
      <button class="button plain" onclick={onleave}>Stop for now</button>
      <button class={['button large', { primary: answered }]} onclick={onnext}>
        {answered ? 'Next' : 'Skip'}
      </button>
    </div>
  {/snippet}
</Exercise>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
</style>
