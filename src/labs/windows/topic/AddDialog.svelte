<script lang="ts">
  import { showsControl } from '../../lab';
  import Segmented from '../../../ui/controls/Segmented.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import type { Desk } from '../desk.svelte';
  import BatchForm from './BatchForm.svelte';
  import EventForm from './EventForm.svelte';
  import TimeForm from './TimeForm.svelte';

  let { desk, onclose }: { desk: Desk; onclose: () => void } = $props();

  const forms = { event: EventForm, batch: BatchForm, time: TimeForm };
  const options = $derived({
    event: 'One event',
    ...(showsControl(desk.view, 'events.presets') && { batch: 'Many events' }),
    ...(showsControl(desk.view, 'events.steps') && { time: 'Wait or end' }),
  });
  let shown = $state<keyof typeof forms>('event');
  const Form = $derived(forms[shown]);
</script>

<Dialog title={desk.feed ? `Send to ${desk.feed.topic}` : 'Add to the scenario'} {onclose}>
  {#if Object.keys(options).length > 1}
    <Segmented label="What to add" hideLabel {options} value={shown} onchange={(form) => (shown = form)} />
  {/if}
  <Form {desk} ondone={onclose} />
</Dialog>
