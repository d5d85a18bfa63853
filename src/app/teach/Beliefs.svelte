<script lang="ts">
  import { counted } from '../../core/words';
  import type { Gradebook } from '../../protocol/coursework';

  let { beliefs, students }: { beliefs: Gradebook['beliefs']; students: number } = $props();
  const FIRST = 3;
  let all = $state(false);
</script>

<section class="panel">
  <div class="row">
    <h2 class="grow">Commonest wrong beliefs</h2>
    {#if beliefs.length > FIRST}
      <button class="button plain" aria-expanded={all} onclick={() => (all = !all)}>
        {all ? 'Fewer' : `All ${beliefs.length}`}
      </button>
    {/if}
  </div>
  <ol>
    {#each all ? beliefs : beliefs.slice(0, FIRST) as { statement, lesson, students: holders } (statement)}
      <li>
        <p class="hint">
          <span class="bar" style:--share={holders / students}></span>{counted(holders, 'student')}
        </p>
        <p>“{statement}”</p>
        <a class="hint" href="lessons/{lesson.id}">Treated in lesson {lesson.number}: {lesson.title}</a>
      </li>
    {/each}
  </ol>
</section>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
    gap: 1rem 2rem;
    margin: 0;
    padding: 0;
    list-style: none;
    font-size: 0.9375rem;
  }
  .bar {
    display: inline-block;
    width: 5rem;
    height: 0.375rem;
    margin: 0 0.5rem 0.0625rem 0;
    border-radius: 1rem;
    background: linear-gradient(to right, var(--late) calc(100% * var(--share)), var(--line) 0);
  }
</style>
