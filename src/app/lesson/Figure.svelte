<!-- A step's lab, standing still. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Scene } from '../../lesson/model';
  import { Desk } from './desk.svelte';
  import DeskView from './DeskView.svelte';

  let { scene, locked }: { scene: Scene; locked?: boolean } = $props();
  const desk = new Desk();
  untrack(() => {
    const view = {
      ...scene.view,
      controls: [],
      topic: undefined,
      play: false,
      position: locked ? scene.view.position : undefined,
    };
    void desk.show({ scenario: scene.scenario, view }, locked);
  });
</script>

<figure aria-busy={!desk.scene}><DeskView {desk} /></figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    break-inside: avoid;
    print-color-adjust: exact;
  }
</style>
