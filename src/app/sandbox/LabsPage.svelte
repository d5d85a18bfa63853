<script lang="ts">
  import { place } from '../shell/place.svelte';
  import LabCards from './LabCards.svelte';
  import MyWork from './MyWork.svelte';

  place.crumbs = [{ title: 'Labs' }];
</script>

<div>
  <h1>Labs</h1>
  <p class="quiet">Every control, and no script. Start from a preset, change anything, and ask why.</p>
  <LabCards />
  <div class="work"><MyWork /></div>
</div>

<style>
  div {
    display: grid;
    gap: 0.75rem;
    max-width: 64rem;
    margin: 0 auto;
    padding: 3rem 1.25rem;
  }
  .work {
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 1.5rem;
    width: 100%;
    padding: 1.5rem 0 0;
  }
  p {
    margin-bottom: 1rem;
  }
</style>
