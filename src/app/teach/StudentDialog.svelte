<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../../client/api';
  import { codeText, type ListedStudent } from '../../protocol/classes';
  import { nameWithId } from '../../protocol/names';
  import CopyField from '../../ui/controls/CopyField.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../class/Form.svelte';
  import Input from '../class/Input.svelte';
  import Confirm from './Confirm.svelte';

  type Props = { student: ListedStudent; path: string; onchange: () => Promise<void>; onclose: () => void };
  let { student, path, onchange, onclose }: Props = $props();

  const details = $state(untrack(() => ({ name: student.name, schoolId: student.schoolId })));
  const save = () =>
    api('PUT', path, details)
      .then(onchange)
      .then(() => 'Saved.');
</script>

<Dialog title={nameWithId(student)} {onclose}>
  <Form action="Save" onsubmit={save}>
    <Input name="name" label="Name" required bind:value={details.name} />
    <Input
      name="schoolId"
      label="Student ID"
      hint="Canvas's SIS User ID, or Moodle's ID number."
      bind:value={details.schoolId}
    />
  </Form>
  <hr />
  <CopyField label="Personal code" value={codeText(student.code)} />
  <div class="row">
    <Confirm
      label="Reset the code"
      title="Reset the personal code?"
      action="Reset it"
      onconfirm={() => api('POST', `${path}/code`).then(onchange)}
    >
      {student.name} is signed out everywhere, and their lab gets a new address. Their work stays.
    </Confirm>
    <a class="button" href="api/{path}/export" download>Export data</a>
    <Confirm
      label="Delete"
      title="Delete {nameWithId(student)}?"
      action="Delete for good"
      onconfirm={() => api('DELETE', path).then(onchange)}
    >
      This deletes their answers, marks, progress, lab and topics. It cannot be undone.
    </Confirm>
  </div>
</Dialog>

<style>
  hr {
    width: 100%;
    margin: 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
