<script lang="ts">
  import { api } from '../../client/api';
  import CopyField from '../../ui/controls/CopyField.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../class/Form.svelte';

  let url = $state('');
  const invite = async () => void ({ url } = await api<{ url: string }>('POST', 'instructor/invitations'));
</script>

<Form action="Invite an instructor" look="" onsubmit={invite} />
{#if url}
  <Dialog title="Invite an instructor" onclose={() => (url = '')}>
    <CopyField label="Invitation" value={url} hint="It makes one account, within a week." />
    <p class="hint">They see none of your classes until you add them in that class's settings.</p>
  </Dialog>
{/if}
