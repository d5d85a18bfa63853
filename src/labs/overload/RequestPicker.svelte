<script lang="ts">
  import Icon from '../../ui/Icon.svelte';
  import type { OverloadLab } from './state.svelte';

  let { lab }: { lab: OverloadLab } = $props();
</script>

<div class="screen-only small-print">
  <button class="button plain" onclick={() => lab.pickNext(-1)}><Icon name="left" /> Previous request</button>
  <button class="button plain" onclick={() => lab.pickNext(1)}>Next request <Icon name="right" /></button>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    margin: auto -0.5rem -0.5rem;
  }
</style>
