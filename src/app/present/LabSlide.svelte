<!-- A sandbox, whole screen. The clicker steps through its run. -->
<script lang="ts">
  import type { LabView, Shown } from '../../labs/lab';
  import type { OpenLab } from '../../labs/labs';

  type Props = { opened: OpenLab & { view: LabView }; title: string; shown?: Shown };
  let { opened, title, shown = $bindable() }: Props = $props();
</script>

<h1 class="unseen">{title}</h1>
<div class="frame" data-scrolls>
  {#key opened}
    <div class="lab"><opened.Lab bench={opened.bench} view={opened.view} bind:shown /></div>
  {/key}
</div>

<style>
  .frame {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 0.375rem;
    overflow-y: auto;
  }
  .lab {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    container: lab / inline-size;
  }
</style>
