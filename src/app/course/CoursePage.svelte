<script lang="ts">
  import { loadIndex } from '../../client/course';
  import Loaded from '../lesson/Loaded.svelte';
  import Course from './Course.svelte';
</script>

<Loaded loading={loadIndex()} noun="The course">
  {#snippet children(index)}<Course {index} />{/snippet}
</Loaded>
