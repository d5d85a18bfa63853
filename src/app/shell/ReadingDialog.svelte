<script lang="ts">
  import Segmented from '../../ui/controls/Segmented.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { reading, themes, type Theme } from '../../ui/reading.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const names: Record<Theme, string> = {
    system: 'Follow the system',
    light: 'Light',
    dark: 'Dark',
    cream: 'Cream paper',
    blue: 'Blue tint',
    green: 'Green tint',
    rose: 'Rose tint',
    contrast: 'High contrast',
  };
  const sizes = Object.fromEntries([100, 125, 150, 175, 200].map((size) => [size, `${size}%`]));
</script>

<Dialog title="Reading preferences" {onclose}>
  <fieldset>
    <legend class="hint">Colours</legend>
    {#each themes as theme (theme)}
      <label>
        <input
          type="radio"
          name="theme"
          checked={reading.theme === theme}
          onchange={() => reading.choose({ theme })}
        />
        {names[theme]}
        {#if theme !== 'system'}<span data-swatch={theme} aria-hidden="true"></span>{/if}
      </label>
    {/each}
  </fieldset>
  <Segmented
    label="Text size"
    options={sizes}
    value={String(reading.textSize * 100)}
    onchange={(size) => reading.choose({ textSize: Number(size) / 100 })}
  />
  <p class="hint">These hold for every page, in this browser. Motion follows your system’s setting.</p>
</Dialog>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(11rem, 100%), 1fr));
    gap: 0.375rem;
  }
  legend {
    padding: 0 0 0.125rem;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 2.75rem;
    padding: 0 0.625rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    font-size: 0.875rem;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--ink);
  }
  input {
    margin: 0;
  }
  span {
    width: 1.25rem;
    height: 1.25rem;
    margin-left: auto;
    border: 1px solid var(--control-line);
    border-radius: 50%;
    background: var(--paper);
  }
  [data-swatch='contrast'] {
    border-width: 0.25rem;
  }
</style>
