<!-- It brings every engine's code generator, which few lessons need. -->
<script lang="ts">
  import type { WindowsLab } from '../state.svelte';

  let { lab }: { lab: WindowsLab } = $props();
</script>

{#await import('./Compare.svelte') then { default: Compare }}<Compare {lab} />{/await}
