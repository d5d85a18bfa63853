<!-- The settings as any engine's code. The choice here is only a view, and never changes the scenario. -->
<script lang="ts">
  import { APIS, codeFor, type Api } from '../../../core/windows/code/code';
  import Card from '../../../ui/Card.svelte';
  import Segmented from '../../../ui/controls/Segmented.svelte';
  import type { Desk } from '../desk.svelte';
  import Listing from './Listing.svelte';

  let { desk }: { desk: Desk } = $props();

  const TITLES = Object.fromEntries(Object.entries(APIS).map(([api, { title }]) => [api, title]));
  const engine = $derived(desk.trace.settings.engine);
  let api = $derived<Api>(engine === 'textbook' ? 'flink' : engine);
  const code = $derived(codeFor(api, desk.bench.json));
</script>

<div>
  <Card title="Code" grow>
    {#snippet actions()}
      <Segmented
        label="Show the code for"
        hideLabel
        options={TITLES}
        value={api}
        onchange={(chosen) => (api = chosen as Api)}
      />
    {/snippet}
    <Listing {code} />
  </Card>
</div>

<style>
  div {
    display: flex;
    min-width: 100%;
  }
</style>
