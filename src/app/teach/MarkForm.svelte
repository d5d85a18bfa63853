<!-- An instructor's mark and comment. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Review } from '../../protocol/assignments';
  import { CLASS_LIMITS } from '../../protocol/classes';
  import type { Replay } from '../../protocol/coursework';
  import Labelled from '../../ui/controls/Labelled.svelte';
  import Toggle from '../../ui/controls/Toggle.svelte';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';
  import Warning from '../class/Warning.svelte';
  import { pointsText } from '../class/wording';
  import { markerText } from './meanwhile';

  type Props = {
    replay: Replay;
    review: Review;
    isWritten: boolean;
    /** What has happened since the page was opened. */
    news: string;
    onsave: (bonus: boolean) => Promise<string | void>;
    children: Snippet;
  };
  let { replay, review = $bindable(), isWritten, news, onsave, children }: Props = $props();

  const excess = $derived(review.points === replay.review.points ? 0 : (review.points ?? 0) - replay.points);
  /** Holds for one number, so that it cannot confirm a later slip. */
  let confirmed = $state<number | null>(null);
  const bonus = $derived(confirmed === review.points);

  function startMarking(field: HTMLInputElement) {
    field.focus({ preventScroll: true });
    field.form?.scrollIntoView({ block: 'nearest' });
  }
</script>

<Form
  action={replay.nextWaiting ? 'Save, and mark the next' : 'Save the mark'}
  onsubmit={() => onsave(bonus)}
>
  {@render children()}
  <Input
    name="points"
    label="Your mark, out of {replay.points}"
    hint={(replay.review.points === null ? '' : `Marked ${replay.review.points} by ${markerText(replay)}. `) +
      (isWritten
        ? 'No late penalty is taken off it.'
        : 'It replaces the automatic mark. Leave it empty to keep that.')}
    type="number"
    min="0"
    max={CLASS_LIMITS.points}
    step="any"
    bind:value={review.points}
    {@attach isWritten && startMarking}
  />
  {#if excess > 0}
    <Toggle
      label="Give the extra {pointsText(excess)} as a bonus"
      checked={bonus}
      onchange={(on) => void (confirmed = on ? review.points : null)}
    />
  {/if}
  <Labelled label="Comment to the student">
    {#snippet children(described)}
      <textarea class="input" rows="2" maxlength="5000" {...described} bind:value={review.comment}></textarea>
    {/snippet}
  </Labelled>
  {#if news}<Warning role="alert">{news}</Warning>{/if}
</Form>
