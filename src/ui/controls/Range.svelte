<!-- A bare slider track, filled up to its thumb. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  type Props = Omit<HTMLInputAttributes, 'onchange'> & {
    value: number;
    min: number;
    max: number;
    onchange: (value: number) => void;
  };
  let { value, min, max, onchange, ...attributes }: Props = $props();

  function slide(track: HTMLInputElement) {
    onchange(track.valueAsNumber);
    // The owner may have refused or limited the move.
    track.valueAsNumber = value;
  }
</script>

<input
  type="range"
  {min}
  {max}
  {...attributes}
  {value}
  style:--share={(value - min) / (max - min || 1)}
  oninput={(event) => slide(event.currentTarget)}
/>

<style>
  input {
    --thumb: var(--thumb-size, 1.375rem);
    --filled: calc(var(--thumb) / 2 + (100% - var(--thumb)) * var(--share));
    display: block;
    width: 100%;
    min-width: 0;
    height: var(--target);
    margin: 0;
    appearance: none;
    background: linear-gradient(to right, var(--tone, var(--ink)) var(--filled), var(--control-line) 0)
      center / 100% 0.25rem no-repeat;
    cursor: pointer;
    touch-action: pan-y;
  }
  input::-webkit-slider-thumb {
    width: var(--thumb);
    height: var(--thumb);
    border: 0.125rem solid var(--ink);
    border-radius: 50%;
    appearance: none;
    background: var(--thumb-fill, var(--paper));
  }
  input::-moz-range-thumb {
    box-sizing: border-box;
    width: var(--thumb);
    height: var(--thumb);
    border: 0.125rem solid var(--ink);
    border-radius: 50%;
    background: var(--thumb-fill, var(--paper));
  }
  /* A ring round the whole track would cut through the labels under it. */
  input:focus-visible {
    outline: none;
  }
  input:focus-visible::-webkit-slider-thumb {
    outline: 2px solid var(--ink);
    outline-offset: 2px;
  }
  input:focus-visible::-moz-range-thumb {
    outline: 2px solid var(--ink);
    outline-offset: 2px;
  }
  input:disabled {
    opacity: 0.4;
    cursor: default;
  }
</style>
