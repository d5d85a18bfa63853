<script lang="ts">
  import { loadIndex } from '../../client/course';
  import Loaded from '../lesson/Loaded.svelte';
  import { place } from '../shell/place.svelte';
  import Review from './Review.svelte';

  place.crumbs = [{ title: 'Review' }];
</script>

<Loaded loading={loadIndex()} noun="The review">
  {#snippet children({ modules })}<Review lessons={modules.flatMap(({ lessons }) => lessons)} />{/snippet}
</Loaded>
