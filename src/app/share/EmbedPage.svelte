<!-- A shared scenario alone, for another site's frame. -->
<script lang="ts">
  import { openLab } from '../../labs/labs';
  import { whyRefused } from './refusal';
  import { place } from '../shell/place.svelte';
  import { embeddingOf } from './embedding';
  import { unpack } from './link';

  async function open(hash: string) {
    const { scenario, panels, side: _side, ...seen } = await unpack(hash.slice(1));
    const opened = await openLab(scenario);
    const { title, view } = embeddingOf(opened.bench.json.kind, panels);
    return { ...opened, title, view: { ...view, ...seen } };
  }
</script>

<div class="embed">
  {#await open(place.url.hash) then { Lab, bench, title, view }}
    <div class="lab"><Lab {bench} {view} /></div>
    <footer class="hint">
      <h1>{bench.json.title ?? title}</h1>
      <a href="lab/{bench.json.kind}{place.url.hash}" target="_blank">Open in Tidemark</a>
    </footer>
  {:catch error}
    <p class="problem" role="alert">{whyRefused(error)}</p>
  {/await}
</div>

<style>
  .embed,
  .lab {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .embed {
    gap: 0.375rem;
    min-height: 100dvh;
    padding: 0.5rem;
  }
  .lab {
    container: lab / inline-size;
  }
  footer {
    display: flex;
    justify-content: space-between;
    padding: 0 0.5rem;
  }
  h1 {
    font: inherit;
  }
</style>
