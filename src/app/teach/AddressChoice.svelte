<!-- Which address students are given, on a machine that is on several networks. -->
<script lang="ts">
  import type { ClassDetails } from '../../protocol/classes';
  import Select from '../../ui/controls/Select.svelte';
  import { chooseSite, siteOf } from './addresses.svelte';

  let { taught }: { taught: ClassDetails } = $props();
  const options = $derived(Object.fromEntries(taught.addresses.map((address) => [address, address])));
</script>

{#if taught.addresses.length > 1}
  <Select label="Network address" hideLabel {options} value={siteOf(taught)} onchange={chooseSite} />
{/if}
