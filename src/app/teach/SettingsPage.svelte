<script lang="ts">
  import { api } from '../../client/api';
  import { counted } from '../../core/words';
  import { codeText } from '../../protocol/classes';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';
  import { place } from '../shell/place.svelte';
  import type { Params } from '../shell/routes';
  import ClassForm from './ClassForm.svelte';
  import ClassFrame from './ClassFrame.svelte';
  import Columns from './Columns.svelte';
  import Confirm from './Confirm.svelte';
  import Invite from './Invite.svelte';

  let { params }: { params: Params } = $props();
  const path = $derived(`classes/${params.classId}`);
  let name = $state('');
</script>

<ClassFrame classId={params.classId} tab="/settings">
  {#snippet children(taught, reload)}
    {const change = (method: string, under: string, body?: object) =>
      api(method, path + under, body).then(reload)}
    <Columns>
      <section class="panel">
        <h2>The class</h2>
        <ClassForm
          name={taught.name}
          timeZone={taught.timeZone}
          action="Save"
          onsubmit={(settings) => change('PUT', '', settings).then(() => 'Saved.')}
        />
      </section>
      <section class="panel">
        <h2>Class code</h2>
        <div class="row">
          <p class="grow"><span class="code">{codeText(taught.code)}</span></p>
          <Confirm
            label="New code"
            title="Change the class code?"
            action="Change it"
            onconfirm={() => change('POST', '/code')}
          >
            The old code and its links stop working. Students who have joined stay signed in.
          </Confirm>
        </div>
      </section>
      <section class="panel">
        <h2>Data</h2>
        <p class="hint">The export is one JSON file: every student's answers, marks, progress and topics.</p>
        <div class="row">
          <a class="button" href="api/{path}/export" download>Export the class</a>
          <Confirm
            label="Delete the class"
            title="Delete {taught.name}?"
            action="Delete for good"
            onconfirm={() => api('DELETE', path).then(() => place.go('teach'))}
          >
            This deletes its assignments and its {counted(taught.students, 'student')}, with their answers,
            marks, labs and topics. It cannot be undone.
          </Confirm>
        </div>
      </section>
      {#snippet aside()}
        <section class="panel">
          <div class="row">
            <h2 class="grow">Instructors</h2>
            <Invite />
          </div>
          <ul class="lines">
            {#each taught.instructors as { id, name } (id)}
              <li class="line">
                <span>{name}</span>
                {#if taught.instructors.length > 1}
                  <Confirm
                    label="Remove"
                    title="Remove {name}?"
                    action="Remove"
                    onconfirm={() => change('DELETE', `/instructors/${id}`)}
                  >
                    They keep their account, and no longer see this class.
                  </Confirm>
                {/if}
              </li>
            {/each}
          </ul>
          <Form
            action="Add to this class"
            look=""
            onsubmit={() => change('POST', '/instructors', { name }).then(() => void (name = ''))}
          >
            <Input
              name="name"
              label="Another instructor's name"
              hint="They can do all that you can here."
              required
              bind:value={name}
            />
          </Form>
        </section>
      {/snippet}
    </Columns>
  {/snippet}
</ClassFrame>
