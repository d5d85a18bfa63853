<script lang="ts">
  import { loadLesson } from '../../client/course';
  import { place } from '../shell/place.svelte';
  import type { Params } from '../shell/routes';
  import Loaded from './Loaded.svelte';
  import SavedLesson from './SavedLesson.svelte';

  let { params }: { params: Params } = $props();

  async function open(id: string) {
    const lesson = await loadLesson(id);
    place.crumbs = [{ title: lesson.module, href: './#course' }, { title: lesson.title }];
    return lesson;
  }
</script>

<Loaded loading={open(params.id)} noun="This lesson">
  {#snippet children(lesson)}<SavedLesson {lesson} />{/snippet}
</Loaded>
