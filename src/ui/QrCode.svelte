<!-- Black on white in every theme, since not every phone reads a negative. It fills its parent's width. -->
<script lang="ts">
  import { encode } from 'uqr';

  let { text }: { text: string } = $props();
  const { size, data } = $derived(encode(text, { border: 3, ecc: 'M' }));
  const dots = $derived(
    data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
  );
</script>

<svg viewBox="0 0 {size} {size}" role="img" aria-label="QR code for {text}" shape-rendering="crispEdges">
  <path d={dots} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    border-radius: var(--radius-small);
    background: white;
    fill: black;
  }
</style>
