<!-- A sandbox's lab. It starts where the reader left it, and tells the sandbox where they go. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Shown } from '../../labs/lab';
  import type { Sandbox } from './sandbox.svelte';

  let { sandbox }: { sandbox: Sandbox } = $props();

  const [own, view] = untrack(() => [sandbox, sandbox.view] as const);
  let shown = $state.raw<Shown>();

  $effect(() => {
    if (shown) own.view = { ...view, ...shown.state };
  });
</script>

<own.Lab bench={own.bench} {view} bind:shown />
