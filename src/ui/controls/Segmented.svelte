<!-- A choice among a few short options, all in sight. -->
<script lang="ts" generics="Value extends string">
  type Props = {
    label: string;
    hideLabel?: boolean;
    /** Labels by value. */
    options: Partial<Record<Value, string>>;
    value: Value;
    onchange: (value: Value) => void;
  };
  let { label, hideLabel = false, options, value, onchange }: Props = $props();
  const name = $props.id();

  // A refused choice leaves `value` as it was, and the buttons go back to it.
  function choose(option: Value, radio: HTMLInputElement) {
    onchange(option);
    for (const other of radio.closest('fieldset')!.querySelectorAll('input'))
      other.checked = other.value === value;
  }
</script>

<fieldset>
  <legend class={hideLabel ? 'unseen' : 'hint'}>{label}</legend>
  <div>
    {#each Object.keys(options) as Value[] as option (option)}
      <label>
        <input
          type="radio"
          {name}
          value={option}
          checked={option === value}
          onchange={(event) => choose(option, event.currentTarget)}
        />
        {options[option]}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    padding: 0 0 0.125rem;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    padding: 0.125rem;
    border-radius: var(--radius-small);
    background: var(--sunken);
  }
  label {
    position: relative;
    display: grid;
    flex: auto;
    place-items: center;
    min-height: calc(var(--target) - 0.25rem);
    padding: 0 0.75rem;
    border: 1px solid transparent;
    border-radius: 0.375rem;
    color: var(--quiet);
    font-size: 0.8125rem;
    font-weight: 500;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--control-line);
    background: var(--paper);
    color: var(--ink);
  }
</style>
