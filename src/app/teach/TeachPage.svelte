<script lang="ts">
  import { place } from '../shell/place.svelte';
  import Classes from './Classes.svelte';
  import Instructor from './Instructor.svelte';

  place.crumbs = [{ title: 'Teach' }];
</script>

<Instructor><Classes /></Instructor>
