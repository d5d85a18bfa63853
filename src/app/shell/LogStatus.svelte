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

  // A wait too short to notice is not worth a banner.
  const troubled = $derived(phase !== 'connected' && Boolean(trouble) && trouble !== hidden);
  let lasting = $state(false);
  $effect(() => {
    if (!troubled) return;
    const timer = setTimeout(() => (lasting = true), 1000);
    return () => {
      clearTimeout(timer);
      lasting = false;
    };
  });
</script>

<div role="status" aria-label="Log">
  <p
    class={['hint', { waiting: phase !== 'connected' }]}
    title={standingIn ? 'Reload the page to go back to your topics on the server.' : undefined}
  >
    {#if phase === 'connected'}<Icon name="check" />{/if}
    {phase === 'connected' ? log && logs[log] : away ? 'Topics away' : waits[phase]}
  </p>
  {#if lasting}
    <p class="trouble">
      {trouble} What you send is kept meanwhile.
      {#if away}
        <button class="button" onclick={() => connection.standIn()}>Go on with topics in this browser</button>
        <button class="button" onclick={() => (hidden = trouble)}>Hide</button>
      {/if}
    </p>
  {/if}
</div>

<style>
  /* Its two parts take their places in the top bar's grid: the banner is a row of its own, and covers nothing. */
  div {
    display: contents;
  }
  p {
    display: flex;
    align-items: center;
  }
  .hint {
    gap: 0.125rem;
    margin-right: 1rem;
  }
  .waiting {
    color: var(--late-text);
  }
  .trouble {
    grid-area: 2 / 1 / auto / -1;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.375rem 0.75rem;
    padding: 0.375rem var(--gutter);
    border-top: 1px solid var(--late);
    background: var(--late-wash);
    font-size: 0.8125rem;
  }
  button {
    white-space: normal;
  }
  /* On a phone the room goes to the page's name. Screen readers still hear it, and trouble has its banner. */
  @container (width < 40rem) {
    .hint {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
  }
</style>
