<script lang="ts">
  import MiniSearch from 'minisearch';
  import { loadSearch } from '../../client/course';
  import { counted } from '../../core/words';
  import type { SearchEntry } from '../../lesson/model';
  import Loaded from '../lesson/Loaded.svelte';
  import Sheet from '../lesson/Sheet.svelte';
  import { place } from '../shell/place.svelte';

  const MOST_RESULTS = 30;
  const EXCERPT = { before: 50, length: 190 };

  place.crumbs = [{ title: 'Search' }];
  let query = $state(place.url.searchParams.get('q') ?? '');

  async function searcher() {
    const entries = await loadSearch();
    const index = new MiniSearch({ fields: ['title', 'text'] });
    index.addAll(entries.map((entry, id) => ({ ...entry, id })));
    return (text: string) =>
      index
        .search(text, { prefix: true, fuzzy: 0.2, boost: { title: 3 }, combineWith: 'AND' })
        .map(({ id, terms }) => ({ ...entries[id], terms }));
  }

  /** The text round the first match, split so that every second piece is a match. */
  function excerpt({ text, terms }: SearchEntry & { terms: string[] }) {
    const pattern = new RegExp(
      `(${terms.map((term) => term.replace(/[^\p{L}\p{N}]/gu, '.')).join('|')})`,
      'i',
    );
    const from = text.lastIndexOf(' ', text.search(pattern) - EXCERPT.before) + 1;
    const to = text.indexOf(' ', from + EXCERPT.length);
    return `${from ? '… ' : ''}${to < 0 ? text.slice(from) : `${text.slice(from, to)} …`}`.split(pattern);
  }

  const remember = () => place.go(`search?${new URLSearchParams({ q: query })}`, { replace: true });
</script>

<Loaded loading={searcher()} noun="The search">
  {#snippet children(search)}
    {const found = $derived(search(query))}
    <Sheet title="Search the course">
      <input
        class="input"
        type="search"
        maxlength="200"
        placeholder="watermark, retry, time zone…"
        aria-label="Search the course"
        bind:value={query}
        onchange={remember}
        {@attach (field) => void requestAnimationFrame(() => field.focus())}
      />
      <p class="hint" role="status">{query.trim() && counted(found.length, 'match', 'matches')}</p>
      {#each found.slice(0, MOST_RESULTS) as entry (entry.href)}
        <a href={entry.href}>
          <span class="hint">{entry.place}</span>
          <b>{entry.title}</b>
          <span class="quiet">
            {#each excerpt(entry) as piece, index (index)}{#if index % 2}<mark>
                  {piece}
                </mark>{:else}{piece}{/if}{/each}
          </span>
        </a>
      {/each}
    </Sheet>
  {/snippet}
</Loaded>

<style>
  input {
    min-height: 2.75rem;
    padding-inline: 0.875rem;
    font-size: 1rem;
  }
  a {
    display: grid;
    font-size: 0.9375rem;
    text-decoration: none;
  }
  b {
    font-size: 1rem;
    font-weight: 600;
  }
  a:hover b {
    text-decoration: underline;
  }
  mark {
    background: var(--late-wash);
    color: var(--ink);
  }
</style>
