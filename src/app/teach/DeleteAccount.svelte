<script lang="ts">
  import { api } from '../../client/api';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';

  let asking = $state<{ password: string }>();
  const remove = () => api('DELETE', 'instructor/account', asking).then(() => location.reload());
</script>

<div><button class="button plain" onclick={() => (asking = { password: '' })}>Delete my account</button></div>
{#if asking}
  <Dialog title="Delete your account?" onclose={() => (asking = undefined)}>
    <Form action="Delete for good" onsubmit={remove}>
      <p>
        Your classes stay with their other instructors, and so do the marks that you gave. It cannot be
        undone.
      </p>
      <Input
        name="password"
        label="Password"
        type="password"
        autocomplete="current-password"
        required
        bind:value={asking.password}
      />
    </Form>
  </Dialog>
{/if}
