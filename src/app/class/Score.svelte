<!-- A standing in a few characters. Its colour only repeats what they say. -->
<script lang="ts">
  import type { Standing } from '../../protocol/assignments';

  type Props = { standing: Standing; outOf?: number; waiting?: string };
  let { standing, outOf, waiting = 'To mark' }: Props = $props();
  const { state, points, late } = $derived(standing);

  const TONES = { untried: '', tried: 'late', right: 'watermark', waiting: 'shed', marked: 'on-time' };
  const SIGNS = { untried: '', tried: '', right: '✓ ', waiting: '', marked: '✎ ' };
  const text = $derived(
    state === 'waiting'
      ? waiting
      : `${SIGNS[state]}${state === 'untried' ? '–' : points}${outOf === undefined ? '' : ` / ${outOf}`}`,
  );
</script>

<span class={state} data-tone={TONES[state]}>{text}{late ? ' · late' : ''}</span>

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
