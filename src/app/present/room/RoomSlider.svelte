<script lang="ts">
  import { spoken } from '../../../core/time';
  import type { Tone } from '../../../core/why';
  import { ROOM_LIMITS } from '../../../protocol/room';
  import TimeSlider from '../../../ui/controls/TimeSlider.svelte';
  import type { PresenterClient } from '../presenter-client.svelte';

  type Props = {
    lecture: PresenterClient;
    name: 'sizeMs' | 'maxDelayMs' | 'latenessMs';
    label: string;
    tone?: Tone;
    large?: boolean;
  };
  let { lecture, name, ...look }: Props = $props();

  const minMs = $derived(name === 'sizeMs' ? 1000 : 0);

  function onchange(ms: number) {
    if (ms >= minMs && ms <= ROOM_LIMITS.settingMs) return void lecture.tune({ [name]: ms });
    return `Choose from ${spoken(minMs)} to ${spoken(ROOM_LIMITS.settingMs)}.`;
  }
</script>

<TimeSlider {...look} ms={lecture.settings[name]} {minMs} maxMs={60_000} {onchange} />
