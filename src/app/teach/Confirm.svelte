<!-- A button for something that cannot be undone. It asks first. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../class/Form.svelte';

  type Props = {
    label: string;
    title: string;
    action: string;
    onconfirm: () => Promise<unknown>;
    children: Snippet;
  };
  let { label, title, action, onconfirm, children }: Props = $props();
  let asking = $state(false);

  const confirm = () => onconfirm().then(() => void (asking = false));
</script>

<button class="button" type="button" onclick={() => (asking = true)}>{label}</button>
{#if asking}
  <Dialog {title} onclose={() => (asking = false)}>
    <Form {action} onsubmit={confirm}>
      <p>{@render children()}</p>
      {#snippet beside()}
        <button class="button plain" type="button" onclick={() => (asking = false)}>Cancel</button>
      {/snippet}
    </Form>
  </Dialog>
{/if}
