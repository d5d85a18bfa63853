<!-- The settings as any engine's code. The choice here is only a view, and never changes the scenario. -->
<script lang="ts">
  import { APIS, codeFor, type Api } from '../../../core/windows/code/code';
  import Card from '../../../ui/Card.svelte';
  import Segmented from '../../../ui/controls/Segmented.svelte';
  import type { WindowsLab } from '../state.svelte';
  import Listing from './Listing.svelte';

  let { lab }: { lab: WindowsLab } = $props();

  const TITLES = Object.fromEntries(Object.entries(APIS).map(([api, { title }]) => [api, title]));
  const engine = $derived(lab.trace.settings.engine);
  const chosen = $derived(Object.keys(APIS).find((api) => api === lab.chosen('api')) as Api | undefined);
  const api = $derived(chosen ?? (engine === 'textbook' ? 'flink' : engine));
  const code = $derived(codeFor(api, lab.json));
</script>

<Card title="Code" grow>
  {#snippet actions()}
    <Segmented
      label="Show the code for"
      hideLabel
      options={TITLES}
      value={api}
      onchange={(next) => lab.choose('api', next)}
    />
  {/snippet}
  <Listing {code} />
</Card>
