<script lang="ts">
  import { place } from '../shell/place.svelte';
  import AdviceView from './AdviceView.svelte';
  import ChainView from './ChainView.svelte';
  import Intake from './Intake.svelte';
  import Status from './Status.svelte';
  import { study } from './study.svelte';

  place.crumbs = [{ title: 'Your data' }];

  void study.resume();

  let dragging = $state(false);
  const { shown } = $derived(study);

  function take(event: Event, transfer: DataTransfer | null) {
    const text = transfer?.getData('text/plain');
    const file = transfer?.files[0] ?? (text ? new File([text], 'Pasted text') : undefined);
    dragging = false;
    if (!file || (!transfer?.files.length && (event.target as Element).closest?.('input, textarea'))) return;
    event.preventDefault();
    void study.open(file);
  }

  function hover(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dragging = true;
  }
</script>

<svelte:window
  ondragover={hover}
  ondragleave={(event) => (dragging &&= event.relatedTarget !== null)}
  ondrop={(event) => event.dataTransfer?.files.length && take(event, event.dataTransfer)}
  onpaste={(event) => take(event, event.clipboardData)}
/>

<div class={['page', { empty: !shown }]}>
  <Intake {dragging} />
  <Status />
  {#if study.unkept}<p class="problem" role="alert">
      {study.unkept} After a reload, choose the file again.
    </p>{/if}
  {#if shown && 'advice' in shown}
    <AdviceView source={shown} advice={shown.advice} />
  {:else if shown}
    {#key shown}<ChainView source={shown} chain={shown.chain} />{/key}
  {/if}
</div>

<style>
  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
    max-width: 88rem;
    margin: 0 auto;
    padding: 1rem clamp(0.5rem, 2vw, 1.25rem) 3rem;
  }
  .empty {
    max-width: 56rem;
    padding-top: clamp(1rem, 5vw, 3rem);
  }
</style>
