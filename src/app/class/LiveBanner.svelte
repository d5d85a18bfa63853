<!-- The way into the class's lecture, for as long as one is live. -->
<script lang="ts">
  import { api } from '../../client/api';
  import { connect } from '../../client/connect';
  import { LECTURE_CHANNEL } from '../../protocol/lecture';

  let live = $state(false);

  $effect(() => connect().listen(LECTURE_CHANNEL, (isLive) => (live = isLive === true)));
  // A push that came while the connection was down is lost, so each new connection asks.
  $effect(() => {
    if (connect().state !== 'connected') return;
    api<{ live: boolean }>('GET', 'student/lecture').then(
      (status) => (live = status.live),
      () => (live = false),
    );
  });
</script>

{#if live}
  <p role="status" data-tone="watermark">
    <b>A lecture is live.</b> <a class="button large primary" href="live">Join the lecture</a>
  </p>
{/if}

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
    padding: 0.75rem 1.125rem;
    border-radius: var(--radius);
    background: var(--tone-wash);
    color: var(--tone-text);
  }
</style>
