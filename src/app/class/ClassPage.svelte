<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../../client/session.svelte';
  import { codeText } from '../../protocol/classes';
  import Loaded from '../lesson/Loaded.svelte';
  import { place } from '../shell/place.svelte';
  import type { Params } from '../shell/routes';
  import Form from './Form.svelte';
  import Home from './Home.svelte';
  import { arrive } from './invitation';
  import Join from './Join.svelte';
  import Page from './Page.svelte';

  let { params }: { params: Params } = $props();
  place.crumbs = [{ title: 'Class' }];

  const code = untrack(() => params.code);
  /** A page of this site to go on to. */
  const next = /^[\w-]+(\/[\w-]+)*(\?[\w=&-]*)?$/.exec(place.url.searchParams.get('next') ?? '')?.[0];
  const goOn = () => place.go(next ?? 'class', { replace: true });
</script>

<Loaded loading={arrive(code)} noun="The class">
  {#snippet children({ invited, problem })}
    {const { student } = $derived(session)}
    {#if !student}
      <Join {invited} {problem} />
    {:else if invited && invited.id !== student.class.id}
      <Page width="form" kicker="Join" title={invited.name}>
        <div class="panel">
          <Form action="Sign out, then join" onsubmit={() => session.leave()}>
            <p>
              This browser is signed in to {student.class.name} as {student.name}, and holds one class at a
              time.
            </p>
            <p>
              To come back to it you will need your personal code, <span class="code">
                {codeText(student.code)}
              </span>.
            </p>
            {#snippet beside()}<a class="button plain" href="class">Stay</a>{/snippet}
          </Form>
        </div>
      </Page>
    {:else if code || next}
      <span {@attach () => untrack(goOn)}></span>
    {:else}
      <Home {student} />
    {/if}
  {/snippet}
</Loaded>
