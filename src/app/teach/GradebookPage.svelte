<script lang="ts">
  import type { Params } from '../shell/routes';
  import ClassFrame from './ClassFrame.svelte';
  import Gradebook from './Gradebook.svelte';

  let { params }: { params: Params } = $props();
</script>

<ClassFrame classId={params.classId} tab="/gradebook">
  {#snippet children(taught)}<Gradebook {taught} assignmentId={params.assignmentId} />{/snippet}
</ClassFrame>
