<script lang="ts">
  import Icon from '../../ui/Icon.svelte';
  import { reading } from '../../ui/reading.svelte';
  import LogStatus from './LogStatus.svelte';
  import { place } from './place.svelte';
  import { links } from './routes';

  let choosing = $state(false);
  let menuOpenAt = $state.raw<URL>();
  const menuOpen = $derived(menuOpenAt === place.url);
  const hasLab = $derived(/^\/(lab|lessons)\/./.test(place.path));

  $effect(() => {
    if (!hasLab) reading.projector = false;
  });
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && !choosing && (reading.projector = false)} />

<header class={['screen-only', { projector: reading.projector }]}>
  <a class="brand" href="./" aria-label="Tidemark"><img src="logo.svg" alt="" /><span>Tidemark</span></a>
  <ol aria-label="You are here">
    {#each place.crumbs as { title, href }, index (index)}
      <li>
        {#if index > 0}<Icon name="right" />{/if}
        {#if href}<a {href}>{title}</a>{:else}<span>{title}</span>{/if}
      </li>
    {/each}
  </ol>
  <nav class={{ open: menuOpen }} aria-label="Site">
    {#each links as { path, title } (path)}
      <a class="button plain" href=".{path}" aria-current={path === place.path ? 'page' : undefined}>
        {title}
      </a>
    {/each}
  </nav>
  <LogStatus />
  {#if hasLab}
    <button
      class="button project"
      aria-pressed={reading.projector}
      onclick={() => (reading.projector = !reading.projector)}
    >
      Projector
    </button>
  {/if}
  <button class="button" aria-label="Reading preferences" onclick={() => (choosing = true)}>
    <b>Aa</b><span class="word">Reading</span>
  </button>
  <button
    class="button icon menu"
    aria-label="Menu"
    aria-expanded={menuOpen}
    onclick={() => (menuOpenAt = menuOpen ? undefined : place.url)}
  >
    <Icon name="menu" />
  </button>
</header>

{#if choosing}
  {#await import('./ReadingDialog.svelte') then { default: ReadingDialog }}
    <ReadingDialog onclose={() => (choosing = false)} />
  {/await}
{/if}

<style>
  header {
    position: relative;
    z-index: 10;
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: var(--bar-height);
    padding: 0 1.5rem 0 2rem;
    border-bottom: 1px solid var(--line);
    background: var(--paper);
    container-type: inline-size;
  }
  .brand {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.625rem;
    margin-right: 1.5rem;
    font-size: 1.125rem;
    font-weight: 700;
    letter-spacing: -0.02em;
    text-decoration: none;
  }
  img {
    width: 1.75rem;
    height: 1.75rem;
  }
  ol,
  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    min-width: 0;
  }
  ol {
    flex: 1;
    margin: 0;
    padding: 0;
    color: var(--quiet);
    font-size: 0.875rem;
    white-space: nowrap;
  }
  li a,
  li span {
    overflow: hidden;
    text-decoration: none;
    text-overflow: ellipsis;
  }
  li:last-child span {
    color: var(--ink);
    font-weight: 600;
  }
  nav {
    display: flex;
  }
  nav a:not([aria-current]) {
    color: var(--quiet);
  }
  .menu {
    display: none;
  }
  :global(:root[data-projector]) {
    --bar-height: 2rem;
  }
  .projector {
    --target: 1.5rem;
    padding: 0 0.75rem;
  }
  .projector :is(.brand, nav, .menu) {
    display: none;
  }
  @container (width < 64rem) {
    .menu {
      display: inline-flex;
    }
    nav:not(.open),
    li:not(:last-child),
    li :global(svg) {
      display: none;
    }
    nav {
      --target: 2.75rem;
      position: absolute;
      top: 100%;
      right: 0.5rem;
      flex-direction: column;
      min-width: 11rem;
      padding: 0.5rem;
      border: 1px solid var(--line);
      border-radius: var(--radius);
      background: var(--paper);
      box-shadow: var(--shadow);
    }
    nav a {
      justify-content: start;
      font-size: 1rem;
    }
  }
  @container (width < 40rem) {
    .brand {
      margin: 0;
    }
    .word,
    header:not(.projector) .project,
    header:has(li) .brand span {
      display: none;
    }
  }
  @media (width < 40rem) {
    header {
      padding: 0 0.75rem;
    }
  }
</style>
