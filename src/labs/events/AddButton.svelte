<!-- The Add button and its dialog, where the view lets events be added. -->
<script lang="ts" module>
  import type { Snippet } from 'svelte';

  /** A lab's further forms, by title. Each is handed the function that closes the dialog. */
  export type FormSnippets = Record<string, Snippet<[() => void]>>;
</script>

<script lang="ts">
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Icon from '../../ui/Icon.svelte';
  import EventForm from './EventForm.svelte';
  import type { StreamLab } from './stream-lab.svelte';

  let { lab, forms = {} }: { lab: StreamLab; forms?: FormSnippets } = $props();

  const titles = $derived(['One event', ...Object.keys(forms)]);
  const options = $derived(Object.fromEntries(titles.map((title) => [title, title])));
  let shown = $state('One event');
  let open = $state(false);

  function onclose() {
    [open, shown] = [false, 'One event'];
  }
</script>

{#if lab.editable}
  <button class="button screen-only" aria-haspopup="dialog" onclick={() => (open = true)}>
    <Icon name="plus" /> Add
  </button>
{/if}
{#if open}
  <Dialog
    title={lab.feed ? `Send to ${lab.feed.topics.names.join(' or ')}` : 'Add to the scenario'}
    {onclose}
  >
    {#if titles.length > 1}
      <Segmented label="What to add" hideLabel {options} value={shown} onchange={(form) => (shown = form)} />
    {/if}
    {#if forms[shown]}{@render forms[shown](onclose)}{:else}<EventForm {lab} ondone={onclose} />{/if}
  </Dialog>
{/if}

<style>
  button {
    border: 1px dashed var(--edge);
  }
</style>
