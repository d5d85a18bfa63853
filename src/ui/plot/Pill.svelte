<!-- A few words in a rounded tag, inside a plot's SVG. -->
<script lang="ts">
  import type { Tone } from '../../core/why';
  import type { Box } from './labels';

  let { box, text, tone, solid = false }: { box: Box; text: string; tone: Tone; solid?: boolean } = $props();
</script>

<g data-tone={tone} class={{ solid }}>
  <rect {...box} rx={box.height / 3} />
  <text x={box.x + box.width / 2} y={box.y + box.height / 2} dy="0.35em">{text}</text>
</g>

<style>
  rect {
    fill: var(--paper);
    stroke: var(--tone);
  }
  [data-tone='plain'] rect {
    stroke: var(--control-line);
  }
  text {
    fill: var(--tone-text);
    font-weight: 600;
    text-anchor: middle;
  }
  g.solid rect {
    fill: var(--ink);
    stroke: var(--paper);
  }
  .solid text {
    fill: var(--paper);
  }
</style>
