<script lang="ts">
  import { readTyped, writeDuration } from '../../core/time';
  import Field from '../../ui/controls/Field.svelte';
  import Segmented from '../../ui/controls/Segmented.svelte';
  import TimeField from '../../ui/controls/TimeField.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import type { Scene } from './scene.svelte';

  let { scene, onclose }: { scene: Scene; onclose: () => void } = $props();

  const { bench, followedMs } = $derived(scene);
  const { arrivals } = $derived(bench.json);

  function reshape(form: 'series' | 'list') {
    const from = writeDuration(followedMs);
    bench.set(['arrivals'], form === 'list' ? [from] : { from, every: '1s', count: 60 });
  }

  /** What cannot be read is passed on as typed, for the core to name. */
  function readList(text: string) {
    return text
      .split(/[,;]/)
      .filter((item) => item.trim())
      .map((item) => {
        const ms = readTyped(item);
        return ms === undefined ? item.trim() : writeDuration(ms);
      });
  }
</script>

<Dialog title="Arrivals" {onclose}>
  <p class="hint">An arrival is one instant at which every source receives data.</p>
  <Segmented
    label="Form"
    hideLabel
    options={{ series: 'Evenly spaced', list: 'Listed' }}
    value={Array.isArray(arrivals) ? 'list' : 'series'}
    onchange={reshape}
  />
  {#if Array.isArray(arrivals)}
    <Field
      label="Times, with commas between"
      value={arrivals.join(', ')}
      onchange={(text) => bench.set(['arrivals'], readList(text))}
    />
  {:else}
    <TimeField
      label="First"
      ms={readTyped(arrivals.from)}
      onchange={(ms) => bench.set(['arrivals', 'from'], writeDuration(ms))}
    />
    <TimeField
      label="Every"
      ms={readTyped(arrivals.every)}
      onchange={(ms) => bench.set(['arrivals', 'every'], writeDuration(ms))}
    />
    <Field
      label="How many"
      inputmode="numeric"
      value={String(arrivals.count)}
      onchange={(text) => bench.set(['arrivals', 'count'], Number(text.replaceAll(',', '')) || text)}
    />
  {/if}
</Dialog>
