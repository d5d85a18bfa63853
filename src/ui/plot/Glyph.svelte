<!-- A status shape in running text. -->
<script lang="ts">
  import type { Tone } from '../../core/why';
  import { glyphs } from './glyphs';

  let { tone }: { tone: Tone } = $props();
</script>

<svg viewBox="-10 -10 20 20" aria-hidden="true" data-tone={tone}><path d={glyphs[tone]} /></svg>

<style>
  svg {
    flex: none;
    width: 0.95em;
    height: 0.95em;
    vertical-align: -0.1em;
    fill: var(--tone);
  }
</style>
