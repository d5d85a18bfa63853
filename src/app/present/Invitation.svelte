<!-- How to join, large enough for the back row. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted } from '../../core/words';
  import QrCode from '../../ui/QrCode.svelte';
  import AddressChoice from '../teach/AddressChoice.svelte';
  import type { PresenterClient } from './presenter-client.svelte';

  let { lecture, title, children }: { lecture: PresenterClient; title: string; children?: Snippet } =
    $props();
  const { url, typed, code } = $derived(lecture.invitation);
</script>

<div class="invitation">
  <div class="code"><QrCode text={url} /></div>
  <div class="words">
    <h1>{title}</h1>
    <p>Scan the code, or go to<b>{typed}</b></p>
    <p>and type<b class="large">{code}</b></p>
    <p class="count">{counted(lecture.news.present, 'student')} here</p>
    {#if lecture.taught.addresses.length === 0}
      <p class="problem">No other device can reach this server. Start it with <code>--host</code>.</p>
    {:else if !lecture.taught.joining}
      <p class="hint">The class is closed to new students. Those in it sign in with their personal codes.</p>
    {:else if lecture.taught.students > lecture.taught.joined}
      <p class="hint">Given a personal code? Type that instead.</p>
    {/if}
    <AddressChoice taught={lecture.taught} />
    {@render children?.()}
  </div>
</div>

<style>
  .invitation {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    place-content: center;
    align-items: center;
    gap: 1rem 2.5rem;
    min-height: 0;
    padding: 1rem 2rem;
    background: var(--paper);
  }
  .code {
    width: min(26rem, 80vw);
  }
  .words {
    display: grid;
    flex: 0 1 25rem;
    gap: 0.875rem;
  }
  h1 {
    font-size: 2.25rem;
  }
  p {
    color: var(--quiet);
  }
  .problem {
    color: var(--dropped-text);
  }
  b {
    display: block;
    color: var(--ink);
    font-size: 1.625rem;
    font-weight: 600;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  .large {
    font-size: 3rem;
    letter-spacing: 0.03em;
  }
  code {
    white-space: nowrap;
  }
  .count {
    color: var(--watermark-text);
    font-size: 1.25rem;
    font-weight: 600;
  }
</style>
