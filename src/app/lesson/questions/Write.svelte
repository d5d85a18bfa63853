<script lang="ts">
  import { MOST_CHARACTERS } from '../../../lesson/questions/write/question';
  import type { FieldsProps } from '../fields';
  import Text from '../Text.svelte';

  let { prompt, medium, answers, labelledby, draft, ondraft, closed }: FieldsProps<'write'> = $props();
</script>

{@render prompt()}
{#if medium === 'form'}
  <textarea
    class="input"
    rows="5"
    maxlength={MOST_CHARACTERS}
    readonly={closed}
    aria-labelledby={labelledby}
    value={draft?.text ?? ''}
    oninput={({ currentTarget }) => ondraft?.({ type: 'write', text: currentTarget.value })}></textarea>
{:else if medium === 'paper'}
  <div class={answers ? 'hint' : 'room'}><Text text={answers?.solution ?? []} /></div>
{/if}

<style>
  textarea[readonly] {
    field-sizing: content;
  }
  .room {
    height: 7rem;
  }
</style>
