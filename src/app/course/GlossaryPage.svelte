<script lang="ts">
  import { tick } from 'svelte';
  import { loadGlossary } from '../../client/course';
  import Glyph from '../../ui/plot/Glyph.svelte';
  import Loaded from '../lesson/Loaded.svelte';
  import Sheet from '../lesson/Sheet.svelte';
  import { place } from '../shell/place.svelte';

  place.crumbs = [{ title: 'Glossary' }];
  let filter = $state('');

  const isWanted = (term: string) => place.url.hash === `#${encodeURIComponent(term)}`;
  const reveal = (entry: Element) => void tick().then(() => entry.scrollIntoView({ block: 'center' }));
</script>

<Loaded loading={loadGlossary()} noun="The glossary">
  {#snippet children(words)}
    {const shown = $derived(
      words.filter(({ term, meaning }) =>
        `${term} ${meaning}`.toLowerCase().includes(filter.trim().toLowerCase()),
      ),
    )}
    <Sheet title="Glossary">
      {#snippet actions()}
        <input
          class="input"
          type="search"
          placeholder="Filter the words"
          aria-label="Filter the words"
          bind:value={filter}
        />
      {/snippet}
      <dl>
        {#each shown as { term, meaning, mark, lesson } (term)}
          <div class={{ wanted: isWanted(term) }} {@attach isWanted(term) && reveal}>
            <dt data-tone={mark ?? ''}>
              {#if mark}<Glyph tone={mark} />{/if}
              {term}
            </dt>
            <dd>
              {meaning}
              {#if lesson}<a class="hint" href="lessons/{lesson.id}">
                  Lesson {lesson.number}: {lesson.title}
                </a>{/if}
            </dd>
          </div>
        {/each}
      </dl>
      <p class="quiet" role="status">{shown.length === 0 ? `No word matches “${filter}”.` : ''}</p>
    </Sheet>
  {/snippet}
</Loaded>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 1.5rem;
    padding: 0.875rem 0;
    border-top: 1px solid var(--line);
    break-inside: avoid;
  }
  .wanted {
    background: var(--sunken);
    box-shadow:
      -0.75rem 0 var(--sunken),
      0.75rem 0 var(--sunken);
  }
  dt {
    flex: 0 0 10rem;
    color: var(--tone-text);
    font-weight: 600;
  }
  dd {
    display: grid;
    flex: 1 1 18rem;
    justify-items: start;
    gap: 0.25rem;
  }
</style>
