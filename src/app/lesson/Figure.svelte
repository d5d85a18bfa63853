<!-- A step's lab, standing still. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { LabSetup } from '../../lesson/model';
  import { LabHost } from './lab-host.svelte';
  import HostedLab from './HostedLab.svelte';

  let { setup, locked }: { setup: LabSetup; locked?: boolean } = $props();
  const host = new LabHost();
  untrack(() => {
    const view = {
      ...setup.view,
      controls: [],
      topic: undefined,
      play: false,
      position: locked ? setup.view.position : undefined,
    };
    void host.show({ scenario: setup.scenario, view }, locked);
  });
</script>

<figure aria-busy={!host.setup}><HostedLab {host} /></figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    break-inside: avoid;
    print-color-adjust: exact;
  }
</style>
