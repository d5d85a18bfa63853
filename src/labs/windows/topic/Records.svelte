<!-- The strip of records, whose Add also offers many events, and the steps that are no events. -->
<script lang="ts">
  import Chips from '../../events/Chips.svelte';
  import Strip from '../../events/Strip.svelte';
  import type { WindowsLab } from '../state.svelte';
  import BatchForm from './BatchForm.svelte';
  import TimeForm from './TimeForm.svelte';

  let { lab }: { lab: WindowsLab } = $props();
</script>

{#snippet batch(ondone: () => void)}<BatchForm {lab} {ondone} />{/snippet}
{#snippet time(ondone: () => void)}<TimeForm {lab} {ondone} />{/snippet}

<Strip
  {lab}
  forms={{
    ...(lab.offers('events.presets') && { 'Many events': batch }),
    ...(lab.offers('events.steps') && { 'Wait or end': time }),
  }}
>
  <Chips {lab} />
</Strip>
