<script lang="ts">
  import { loadIndex } from '../../client/course';
  import Loaded from '../lesson/Loaded.svelte';
  import { place } from '../shell/place.svelte';
  import PracticeList from './PracticeList.svelte';

  place.crumbs = [{ title: 'Practice' }];
</script>

<Loaded loading={loadIndex()} noun="The practice page">
  {#snippet children({ modules })}<PracticeList
      lessons={modules.flatMap(({ lessons }) => lessons)}
    />{/snippet}
</Loaded>
