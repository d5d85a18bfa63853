<!-- The ground of a label that could not keep off a line. -->
<script lang="ts">
  import type { Label } from './labels';

  let { label }: { label: Label } = $props();
</script>

{#if label.plate}<rect {...label.box} rx="3" fill="var(--paper)" pointer-events="none" />{/if}
