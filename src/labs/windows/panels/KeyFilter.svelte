<script lang="ts">
  import Select from '../../../ui/controls/Select.svelte';
  import type { Desk } from '../desk.svelte';
  import { shortened } from '../names';

  let { desk }: { desk: Desk } = $props();

  const MOST_LISTED = 50;
  const keys = $derived(desk.trace.events.keys);
  const listed = $derived(keys.slice(0, MOST_LISTED).sort());
  const options = $derived({
    all: 'All keys',
    ...Object.fromEntries(listed.map((key) => [`=${key}`, shortened(key) || 'No key'])),
  });

  $effect(() => {
    if (desk.key !== undefined && !listed.includes(desk.key)) desk.key = undefined;
  });
  $effect(() => () => (desk.key = undefined));
</script>

<Select
  label="Key to show"
  hideLabel
  {options}
  value={desk.key === undefined ? 'all' : `=${desk.key}`}
  onchange={(choice: string) => void (desk.key = choice === 'all' ? undefined : choice.slice(1))}
/>
