<!-- What a lesson's HTML shows until the script takes over. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Lesson } from '../../lesson/model';
  import { crumbsOf } from '../lesson/crumbs';
  import LessonView from '../lesson/LessonView.svelte';
  import { Player } from '../lesson/player.svelte';
  import { place } from '../shell/place.svelte';
  import TopBar from '../shell/TopBar.svelte';

  let { lesson }: { lesson: Lesson } = $props();

  const player = untrack(() => {
    place.crumbs = crumbsOf(lesson);
    return new Player(lesson);
  });
</script>

<div id="prerendered">
  <TopBar />
  <main style:display="var(--first-step, block)">
    <LessonView {player}>{#snippet ending()}{/snippet}</LessonView>
  </main>
</div>
