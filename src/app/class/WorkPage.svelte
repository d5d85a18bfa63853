<script lang="ts">
  import { session } from '../../client/session.svelte';
  import Loaded from '../lesson/Loaded.svelte';
  import type { Params } from '../shell/routes';
  import Answering from './Answering.svelte';
  import Join from './Join.svelte';

  let { params }: { params: Params } = $props();
</script>

<Loaded loading={session.load()} noun="The exercise">
  {#if session.student}<Answering student={session.student} itemId={params.itemId} />{:else}<Join />{/if}
</Loaded>
