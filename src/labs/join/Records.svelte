<script lang="ts">
  import Chips from '../events/Chips.svelte';
  import Strip from '../events/Strip.svelte';
  import type { JoinLab } from './state.svelte';

  let { lab }: { lab: JoinLab } = $props();
</script>

<Strip {lab}><Chips {lab} /></Strip>
