<!-- A class's name and time zone. -->
<script lang="ts">
  import { CLASS_LIMITS } from '../../protocol/classes';
  import Select from '../../ui/controls/Select.svelte';
  import { place } from '../shell/place.svelte';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';
  import { Draft } from './draft.svelte';
  import DraftNotice from './DraftNotice.svelte';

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

  const draft = new Draft(place.path, () => ({ name, timeZone }));

  async function submit() {
    const outcome = await onsubmit({ ...draft.values });
    await draft.forget();
    return outcome;
  }

  const zones = $derived(
    Object.fromEntries(
      [...Intl.supportedValuesOf('timeZone'), 'UTC', timeZone].map((zone) => [
        zone,
        zone.replaceAll('_', ' '),
      ]),
    ),
  );
</script>

<Form {action} onsubmit={submit}>
  <DraftNotice {draft} />
  <div>
    <Input
      name="name"
      label="Class name"
      maxlength={CLASS_LIMITS.nameLength}
      required
      bind:value={draft.values.name}
    />
    <Select
      label="Time zone"
      hint="Opening and due times are in it."
      options={zones}
      value={draft.values.timeZone}
      onchange={(zone) => void (draft.values.timeZone = zone)}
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
