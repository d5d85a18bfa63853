<!-- The end of a listing. Coming near it shows more, as pressing it does. -->
<script lang="ts">
  import type { RosterEntry } from '../../protocol/classes';
  import type { Listing } from './listing.svelte';

  let { listing }: { listing: Listing<RosterEntry> } = $props();

  function whenNear(button: HTMLElement) {
    const observer = new IntersectionObserver(
      ([{ isIntersecting }]) => isIntersecting && listing.showMore(),
      {
        rootMargin: '600px',
      },
    );
    observer.observe(button);
    return () => observer.disconnect();
  }
</script>

{#if listing.hidden > 0}
  <button class="button" onclick={listing.showMore} {@attach whenNear}>
    Show more ({listing.hidden} left)
  </button>
{:else if listing.shown.length === 0}
  <p class="quiet">
    {listing.search ? 'Nobody matches that.' : 'Nobody is here yet. Show the class code, or import a roster.'}
  </p>
{/if}
