<!-- The legend of the marks. -->
<script lang="ts">
  import { Verdict, type Trace } from '../../../core/streaming';
  import Legend from '../../../ui/plot/Legend.svelte';
  import { verdictWords } from '../../events/names';

  let { trace }: { trace: Trace } = $props();

  const VERDICTS = [
    ['on-time', Verdict.onTime],
    ['late', Verdict.late],
    ['dropped', Verdict.dropped],
    ['shed', Verdict.setAside],
  ] as const;
  const shown = $derived(VERDICTS.filter(([tone]) => tone !== 'shed' || trace.settings.clockGuard));
</script>

<Legend items={shown.map(([tone, verdict]) => ({ tone, label: verdictWords(trace, verdict) }))} />
