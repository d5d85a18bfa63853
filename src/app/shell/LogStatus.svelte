<!-- Which log the learner's events go to, and what is being waited for. -->
<script lang="ts">
  import { connect } from '../../client/connect';
  import Icon from '../../ui/Icon.svelte';

  const connection = connect();
  const logs = { kafka: 'Kafka connected', embedded: 'Embedded log', browser: 'In-browser log' };
  const waits = { starting: 'Log starting…', reconnecting: 'Reconnecting…' };
  const { state: phase, log, trouble, away, standingIn } = $derived(connection);
  /** Topics can be away for days, and most pages do not need them. */
  let hidden = $state<string>();
</script>

<p role="status" aria-label="Log" class={['hint', { waiting: phase !== 'connected' }]}>
  {#if phase === 'connected'}<Icon name="check" />{/if}
  <span title={standingIn ? 'Reload the page to go back to your topics on the server.' : undefined}>
    {phase === 'connected' ? log && logs[log] : away ? 'Topics away' : waits[phase]}
  </span>
  {#if phase !== 'connected' && trouble && trouble !== hidden}
    <span class="trouble">
      <span>{trouble} What you send is kept meanwhile.</span>
      {#if away}
        <button class="button" onclick={() => connection.standIn()}>Go on with topics in this browser</button>
        <button class="button" onclick={() => (hidden = trouble)}>Hide</button>
      {/if}
    </span>
  {/if}
</p>

<style>
  p {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.125rem;
    margin-inline: 0.5rem;
  }
  .waiting {
    color: var(--late-text);
  }
  /* A wait too short to notice is not worth a banner. */
  .trouble {
    position: fixed;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem 0.75rem;
    top: calc(var(--bar-height) - 0.375rem);
    left: 50%;
    width: max-content;
    max-width: calc(100vw - 1.5rem);
    padding: 0.375rem 0.875rem;
    border: 1px solid var(--late);
    border-radius: var(--radius-small);
    background: var(--late-wash);
    color: var(--ink);
    translate: -50%;
    pointer-events: none;
    animation: appear 0s 1s backwards;
  }
  button {
    pointer-events: auto;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
  @container (width < 40rem) {
    p {
      margin: 0;
      font-size: 0.75rem;
    }
    p :global(svg) {
      display: none;
    }
  }
</style>
