<!-- Waits for a file of the course, and says why if it does not come. -->
<script lang="ts" generics="Content">
  import type { Snippet } from 'svelte';
  import { authoring } from '../../client/course';
  import Notice from '../shell/Notice.svelte';

  type Props = { loading: Promise<Content>; noun: string; children: Snippet<[Content]> };
  let { loading, noun, children }: Props = $props();
</script>

{#snippet watch()}
  {#if authoring}{#await import('./Authoring.svelte') then { default: Authoring }}<Authoring />{/await}{/if}
{/snippet}

{#await loading then content}
  {@render children(content)}
  {@render watch()}
{:catch error}
  <Notice title="{noun} could not be opened">{error.message}</Notice>
  {@render watch()}
{/await}
