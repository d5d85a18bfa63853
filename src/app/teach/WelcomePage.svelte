<script lang="ts">
  import { api } from '../../client/api';
  import { session } from '../../client/session.svelte';
  import { CLASS_LIMITS, LEAST_PASSWORD } from '../../protocol/classes';
  import { focus } from '../../ui/focus';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';
  import Page from '../class/Page.svelte';
  import Loaded from '../lesson/Loaded.svelte';
  import { place } from '../shell/place.svelte';

  place.crumbs = [{ title: 'Welcome' }];
  const typed = $state({ name: '', password: '' });

  async function create() {
    await api('POST', 'accounts', { ...typed, token: place.url.hash.slice(1) });
    location.replace('teach');
  }
</script>

<Loaded loading={session.load()} noun="This page">
  <Page width="form" kicker="Welcome" title="Make your account">
    <div class="panel">
      {#if session.barred}
        <p>{session.barred}</p>
      {:else}
        <Form action="Make my account" look="large primary" onsubmit={create}>
          <Input
            name="name"
            label="Name"
            hint="You sign in with it."
            autocomplete="username"
            maxlength={CLASS_LIMITS.nameLength}
            required
            large
            bind:value={typed.name}
            {@attach focus}
          />
          <Input
            name="password"
            label="Password"
            hint="At least {LEAST_PASSWORD} characters."
            type="password"
            autocomplete="new-password"
            minlength={LEAST_PASSWORD}
            required
            large
            bind:value={typed.password}
          />
        </Form>
      {/if}
    </div>
    <p class="hint">It is kept on this server alone. This link works once.</p>
  </Page>
</Loaded>
