<script lang="ts">
  import type { ClassDetails } from '../../protocol/classes';

  let { taught }: { taught: ClassDetails } = $props();
</script>

{#if taught.addresses.length === 0}
  <p>
    Only this machine can reach the class. To open it to the room, join its network and start the server with
    <code>--host</code>.
  </p>
{/if}

<style>
  p {
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius-small);
    background: var(--late-wash);
    color: var(--late-text);
    font-size: 0.875rem;
  }
  code {
    white-space: nowrap;
  }
</style>
