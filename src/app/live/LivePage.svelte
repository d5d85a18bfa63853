<script lang="ts">
  import { session } from '../../client/session.svelte';
  import Join from '../class/Join.svelte';
  import Notice from '../shell/Notice.svelte';
  import { place } from '../shell/place.svelte';
  import Lecture from './Lecture.svelte';

  place.crumbs = [{ title: 'Live lecture' }];
</script>

{#await session.load() then}
  {#if session.student}
    <Lecture student={session.student} />
  {:else}
    <Join />
  {/if}
{:catch error}
  <Notice title="The lecture could not be opened">{error.message}</Notice>
{/await}
