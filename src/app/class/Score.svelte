<!-- A standing in a few characters. Its colour only repeats what they say. -->
<script lang="ts">
  import type { Standing } from '../../protocol/assignments';

  type Props = {
    standing: Standing;
    worth: number;
    /** Leaves out the "/ 5", where a heading says it. */
    short?: boolean;
    waiting?: string;
  };
  let { standing, worth, short = false, waiting = 'To mark' }: Props = $props();
  const { state, points, late } = $derived(standing);

  const TONES = { untried: '', tried: 'late', right: 'watermark', waiting: 'shed', marked: 'on-time' };
  const SIGNS = { untried: '', tried: '', right: '✓ ', waiting: '', marked: '✎ ' };
  // A tick means full marks, which a late or guessed right answer does not earn.
  const look = $derived(state === 'right' && (points < worth || points === 0) ? 'tried' : state);
  const text = $derived(
    state === 'waiting'
      ? waiting
      : `${SIGNS[look]}${state === 'untried' ? '–' : points}${short ? '' : ` / ${worth}`}`,
  );
</script>

<span class={look} data-tone={TONES[look]}>{text}{late ? ' · late' : ''}</span>

<style>
  span {
    display: inline-block;
    min-width: 2.5rem;
    padding: 0.125rem 0.5rem;
    border-radius: 1rem;
    background: var(--tone-wash);
    color: var(--tone-text);
    font-size: 0.8125rem;
    font-weight: 600;
    text-align: center;
    white-space: nowrap;
  }
  .untried {
    background: none;
    color: var(--quiet);
    font-weight: 400;
  }
</style>
