<!-- Sends once at a time, and says why if that fails. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  type Props = {
    /** The words on its button. */
    action: string;
    look?: 'large primary' | 'primary' | '';
    /** May give a sentence to show when it is done. */
    onsubmit: () => Promise<string | void>;
    children?: Snippet;
    beside?: Snippet;
  };
  let { action, look = 'primary', onsubmit, children, beside }: Props = $props();

  let busy = $state(false);
  let outcome = $state<{ done?: string | void; problem?: string }>({});

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, outcome] = [true, {}];
    outcome = await onsubmit().then(
      (done) => ({ done }),
      ({ message }: Error) => ({ problem: message }),
    );
    busy = false;
  }
</script>

<form onsubmit={submit} oninput={() => (outcome = {})} aria-busy={busy}>
  {@render children?.()}
  {#if outcome.problem}<p class="problem" role="alert">{outcome.problem}</p>{/if}
  <div>
    <button class="button {look}">{action}</button>
    {@render beside?.()}
    <span class="hint" role="status">{outcome.done}</span>
  </div>
</form>

<style>
  form {
    display: flex;
    flex-direction: column;
    gap: 0.875rem;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
  }
  [aria-busy='true'] button {
    opacity: 0.6;
    cursor: progress;
  }
  .hint:empty {
    margin-left: -0.5rem;
  }
  .problem {
    font-size: 0.875rem;
    white-space: pre-line;
  }
</style>
