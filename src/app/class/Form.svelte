<!-- Sends once at a time, and says why if that fails: beside the refused field, if it has an Input of that name. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ApiError } from '../../client/api';
  import { problemSentence, type Problem } from '../../core/problem';
  import { nameOf, setRefusedFields } from './refused-fields';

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
  let outcome = $state<{ done?: string | void; problem?: string; fields?: Problem[] }>({});
  let form: HTMLFormElement;
  setRefusedFields(() => outcome.fields ?? []);

  function refused({ message, problems = [] }: ApiError) {
    const inputOf = (problem: Problem) => form?.elements.namedItem(nameOf(problem)) as HTMLElement | null;
    const fields = problems.filter(inputOf);
    if (fields.length === 0) return { problem: message };
    inputOf(fields[0])!.focus();
    const others = problems.filter((problem) => !fields.includes(problem));
    return { fields, problem: others.map((problem) => problemSentence(problem)).join('\n') };
  }

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, outcome] = [true, {}];
    outcome = await onsubmit().then((done) => ({ done }), refused);
    busy = false;
  }
</script>

<form bind:this={form} onsubmit={submit} oninput={() => (outcome = {})} aria-busy={busy}>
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
