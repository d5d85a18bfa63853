<!-- A class's name and time zone. -->
<script lang="ts">
  import { CLASS_LIMITS } from '../../protocol/classes';
  import Select from '../../ui/controls/Select.svelte';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';

  type Settings = { name: string; timeZone: string };
  type Props = Partial<Settings> & {
    action: string;
    onsubmit: (settings: Settings) => Promise<string | void>;
  };
  let {
    name = '',
    timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone,
    action,
    onsubmit,
  }: Props = $props();

  const zones = $derived(
    Object.fromEntries(
      [...Intl.supportedValuesOf('timeZone'), 'UTC', timeZone].map((zone) => [
        zone,
        zone.replaceAll('_', ' '),
      ]),
    ),
  );
</script>

<Form {action} onsubmit={() => onsubmit({ name, timeZone })}>
  <div>
    <Input label="Class name" maxlength={CLASS_LIMITS.nameLength} required bind:value={name} />
    <Select
      label="Time zone"
      hint="Opening and due times are in it."
      options={zones}
      value={timeZone}
      onchange={(zone) => void (timeZone = zone)}
    />
  </div>
</Form>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
    gap: 0.875rem;
  }
</style>
