<script lang="ts">
  import { ENGINES } from '../../../core/windows/engines';
  import Card from '../../../ui/Card.svelte';
  import type { Desk } from '../desk.svelte';
  import Listing from './Listing.svelte';

  let { desk }: { desk: Desk } = $props();
  const { settings } = $derived(desk.trace);
</script>

<div>
  <Card
    title="Code"
    hint={settings.engine === 'textbook'
      ? 'Choose an engine to see its own API'
      : `These settings in ${ENGINES[settings.engine].title}`}
    grow
  >
    <Listing {settings} />
  </Card>
</div>

<style>
  div {
    display: flex;
    min-width: min(30rem, 100%);
  }
</style>
