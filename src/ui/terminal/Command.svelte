<!-- A shell command in a lesson's text, with the button that runs it in the terminal. -->
<script lang="ts">
  import Icon from '../Icon.svelte';
  import type { CommandResult } from './messages';
  import type { Shell } from './shell.svelte';

  type Props = { shell: Shell; command: string; onran?: (result: CommandResult) => void };
  let { shell, command, onran }: Props = $props();

  let running = $state(false);
  let result = $state.raw<CommandResult>();

  // A second press while it runs would send every record twice.
  async function run() {
    if (running) return;
    running = true;
    result = await shell.run(command.trim());
    running = false;
    onran?.(result);
  }
</script>

<div class="command">
  <pre><code>{command.trim()}</code></pre>
  <div class="bar screen-only">
    <button class={['button', { primary: !result }]} aria-disabled={running} onclick={run}>
      <Icon name="play" />{result ? 'Run again' : 'Run'}
    </button>
    {#if running}
      <span class="hint">Running…</span>
    {:else if result?.exitCode}
      <span class="problem">It failed. The terminal has the details.</span>
    {:else if result}
      <span class="hint wide">Its output is in the terminal.</span>
    {/if}
  </div>
  {#if result && !running}<pre class="narrow">{result.output}{result.errors}</pre>{/if}
</div>

<style>
  .command {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    padding: 0.625rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--sunken);
  }
  pre,
  code {
    margin: 0;
    font: 0.75rem / 1.125rem var(--mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 0.75rem;
  }
  .button {
    flex: none;
    padding-left: 0.375rem;
  }
  /* In one column the terminal is off the screen, so the output is repeated here. */
  .narrow {
    display: none;
    font-weight: 600;
  }
  @media (width < 56rem) {
    .narrow {
      display: block;
    }
    .wide {
      display: none;
    }
  }
</style>
