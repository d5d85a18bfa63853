<script lang="ts">
  import { loadLesson } from '../../client/course';
  import { place } from '../shell/place.svelte';
  import type { Params } from '../shell/routes';
  import { crumbsOf } from './crumbs';
  import Loaded from './Loaded.svelte';
  import SavedLesson from './SavedLesson.svelte';

  let { params }: { params: Params } = $props();

  async function open(id: string) {
    const lesson = await loadLesson(id);
    place.crumbs = crumbsOf(lesson);
    return lesson;
  }
</script>

<Loaded loading={open(params.id)} noun="This lesson">
  {#snippet children(lesson)}<SavedLesson {lesson} />{/snippet}
</Loaded>
