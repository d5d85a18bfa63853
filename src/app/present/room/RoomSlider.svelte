<script lang="ts">
  import { spoken } from '../../../core/time';
  import type { Tone } from '../../../core/why';
  import { ROOM_LIMITS } from '../../../protocol/room';
  import TimeSlider from '../../../ui/controls/TimeSlider.svelte';
  import type { Podium } from '../podium.svelte';

  type Props = {
    podium: Podium;
    name: 'sizeMs' | 'maxDelayMs' | 'latenessMs';
    label: string;
    tone?: Tone;
    large?: boolean;
  };
  let { podium, name, ...look }: Props = $props();

  const minMs = $derived(name === 'sizeMs' ? 1000 : 0);

  function onchange(ms: number) {
    if (ms >= minMs && ms <= ROOM_LIMITS.settingMs) return void podium.tune({ [name]: ms });
    return `Choose from ${spoken(minMs)} to ${spoken(ROOM_LIMITS.settingMs)}.`;
  }
</script>

<TimeSlider {...look} ms={podium.settings[name]} {minMs} maxMs={60_000} {onchange} />
