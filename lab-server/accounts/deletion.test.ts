import { afterEach, beforeEach, expect, it } from 'vitest';
import { firstInstructor, invitedInstructor, newClass, PASSWORD, Person } from '../../e2e/support/classroom';
import { startInProcess } from '../../e2e/support/in-process';
import { deleteAccount } from '../../src/cli/delete-instructor/delete';

let server, grace;
beforeEach(async () => {
  server = await startInProcess();
  grace = await firstInstructor(server);
});
afterEach(() => server.stop());

const leave = (who, password = PASSWORD) => who.call('DELETE', 'api/instructor/account', { password });

it('deletes an instructor’s own account by its password, but leaves no class or server without one', async () => {
  await expect(leave(grace)).rejects.toThrow('only instructor');
  const alan = await invitedInstructor(grace, 'Alan');
  const taught = await newClass(alan, 'Logic');
  await expect(leave(alan, 'a wrong guess')).rejects.toThrow('403');
  await expect(leave(alan)).rejects.toThrow('Only Alan teaches "Logic"');
  await alan.post(`${taught.path}/instructors`, { name: 'Grace' });
  const { url } = await alan.post('api/instructor/invitations');
  await leave(alan);

  expect((await grace.get(taught.path)).instructors).toMatchObject([{ name: 'Grace' }]);
  await expect(alan.get(taught.path)).rejects.toThrow('401');
  const again = { token: url.split('#')[1], name: 'Alan', password: PASSWORD };
  await expect(new Person(server.url).post('api/accounts', again)).rejects.toThrow('403');
});

it('lets the server’s keeper delete any, and hand their classes on', async () => {
  const alan = await invitedInstructor(grace, 'Alan');
  const taught = await newClass(alan, 'Logic');
  const data = server.dataDir;
  for (const handTo of [undefined, 'Alan'])
    await expect(deleteAccount('Alan', { data, handTo })).rejects.toThrow('--hand-to');
  await deleteAccount('alan', { data, handTo: 'Grace' });
  expect((await alan.get('api/session')).instructor).toBeUndefined();
  expect((await grace.get(taught.path)).instructors).toMatchObject([{ name: 'Grace' }]);
});
