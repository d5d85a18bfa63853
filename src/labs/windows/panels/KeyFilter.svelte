<script lang="ts">
  import Select from '../../../ui/controls/Select.svelte';
  import type { WindowsLab } from '../state.svelte';
  import { shortened } from '../../events/names';

  let { lab }: { lab: WindowsLab } = $props();

  const MOST_LISTED = 50;
  const keys = $derived(lab.trace.events.keys);
  const listed = $derived(
    [...keys.slice(0, MOST_LISTED), ...(lab.key === undefined ? [] : [lab.key])].sort(),
  );
  const options = $derived({
    all: 'All keys',
    ...Object.fromEntries(listed.map((key) => [`=${key}`, shortened(key) || 'No key'])),
  });
</script>

<Select
  label="Key to show"
  hideLabel
  {options}
  value={lab.key === undefined ? 'all' : `=${lab.key}`}
  onchange={(choice: string) => lab.choose('key', choice === 'all' ? undefined : choice.slice(1))}
/>
