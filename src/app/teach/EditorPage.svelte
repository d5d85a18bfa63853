<script lang="ts">
  import { api } from '../../client/api';
  import type { Catalogue } from '../../lesson/coursework';
  import type { SavedAssignment } from '../../protocol/assignments';
  import Loaded from '../lesson/Loaded.svelte';
  import type { Params } from '../shell/routes';
  import Editor from './Editor.svelte';
  import WithClass from './WithClass.svelte';

  let { params }: { params: Params } = $props();
  const id = $derived(params.assignmentId === 'new' ? undefined : params.assignmentId);

  const load = () =>
    Promise.all([
      api<Catalogue[]>('GET', 'instructor/catalogue'),
      id ? api<SavedAssignment>('GET', `classes/${params.classId}/assignments/${id}`) : undefined,
    ]);
</script>

<WithClass classId={params.classId}>
  {#snippet children(taught)}
    <Loaded loading={load()} noun="The assignment">
      {#snippet children([catalogue, saved])}<Editor {taught} {catalogue} {id} {saved} />{/snippet}
    </Loaded>
  {/snippet}
</WithClass>
