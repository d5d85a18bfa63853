<!-- What search engines and link previews read, and what the page will ask for first. -->
<script lang="ts">
  import type { Lesson } from '../../lesson/model';

  let { lesson }: { lesson: Lesson } = $props();
  const description = $derived(`${lesson.question} ${lesson.goal}`);
</script>

<svelte:head>
  <title>{lesson.title} · Tidemark</title>
  <meta name="description" content={description} />
  <meta property="og:title" content={lesson.title} />
  <meta property="og:description" content={description} />
  <meta
    name="tidemark-step"
    data-lesson={lesson.id}
    data-step={lesson.steps.find(({ detour }) => !detour)?.id}
  />
  <link rel="preload" as="fetch" crossorigin="anonymous" href="course/lessons/{lesson.id}.json" />
</svelte:head>
