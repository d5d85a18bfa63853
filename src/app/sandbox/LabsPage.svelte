<script lang="ts">
  import { place } from '../shell/place.svelte';
  import LabCards from './LabCards.svelte';

  place.crumbs = [{ title: 'Labs' }];
</script>

<div>
  <h1>Labs</h1>
  <p class="quiet">Every control, and no script. Start from a preset, change anything, and ask why.</p>
  <LabCards />
</div>

<style>
  div {
    display: grid;
    gap: 0.75rem;
    max-width: 64rem;
    margin: 0 auto;
    padding: 3rem 1.25rem;
  }
  p {
    margin-bottom: 1rem;
  }
</style>
