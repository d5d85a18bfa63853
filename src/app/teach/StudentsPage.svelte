<script lang="ts">
  import type { Params } from '../shell/routes';
  import ClassFrame from './ClassFrame.svelte';
  import Students from './Students.svelte';

  let { params }: { params: Params } = $props();
</script>

<ClassFrame classId={params.classId} tab="/students" everyMs={5000}>
  {#snippet children(taught, reload)}<Students {taught} onchange={reload} />{/snippet}
</ClassFrame>
