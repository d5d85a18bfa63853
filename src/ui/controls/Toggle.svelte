<script lang="ts">
  import { refusalText, type Refusal } from './refusal';

  type Props = { label: string; hint?: string; checked: boolean; onchange: (checked: boolean) => Refusal };
  let { label, hint, checked, onchange }: Props = $props();

  let problem = $state<string>();

  function flip(box: HTMLInputElement) {
    problem = refusalText(onchange(box.checked), label);
    if (problem) box.checked = checked;
  }
</script>

<div>
  <label>
    <input type="checkbox" role="switch" {checked} onchange={(event) => flip(event.currentTarget)} />
    {label}
  </label>
  {#if problem}<p class="problem" role="alert">{problem}</p>{:else if hint}<p class="hint">{hint}</p>{/if}
</div>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: var(--target);
    font-size: 0.875rem;
    cursor: pointer;
  }
  input {
    flex: none;
    width: 2rem;
    height: 1.125rem;
    margin: 0;
    border-radius: 1rem;
    appearance: none;
    background: radial-gradient(circle, var(--paper) 0.4rem, transparent 0.45rem) 0 / 1.125rem no-repeat
      var(--edge);
    cursor: inherit;
    transition: background-position 150ms var(--ease);
  }
  input:checked {
    background-color: var(--ink);
    background-position: 100%;
  }
</style>
