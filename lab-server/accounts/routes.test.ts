import { afterEach, describe, expect, it, vi } from 'vitest';
import { firstInstructor, invitedInstructor, PASSWORD, Person, setUpLink } from '../../e2e/support/classroom';
import { startInProcess } from '../../e2e/support/in-process';
import { reset } from '../../src/cli/reset-password/reset';

let server;
afterEach(() => server.stop());
const signIn = (password, person = new Person(server.url)) =>
  person.post('api/session', { name: ' grace', password });

describe('instructors', () => {
  it('are made by the printed link, which works once, and then by invitation', async () => {
    server = await startInProcess();
    const guest = new Person(server.url);
    const account = { token: setUpLink(server).split('#')[1], name: 'Grace', password: PASSWORD };
    await expect(guest.post('api/accounts', { ...account, token: 'made-up' })).rejects.toThrow('403');
    await expect(guest.post('api/accounts', { ...account, password: 'short' })).rejects.toThrow(
      'at least 10',
    );

    const grace = new Person(server.url);
    const made = await grace.fetch('POST', 'api/accounts', account);
    expect(made.headers.getSetCookie()[0]).toMatch(/HttpOnly; SameSite=Lax/);
    await expect(guest.post('api/accounts', { ...account, name: 'Eve' })).rejects.toThrow('has been used');
    await expect(invitedInstructor(grace, 'GRACE')).rejects.toThrow('409');
    expect((await (await invitedInstructor(grace, 'Alan')).get('api/session')).instructor.name).toBe('Alan');

    const cookie = grace.cookie;
    await grace.delete('api/instructor/session');
    expect((await guest.fetch('GET', 'api/instructor/classes', undefined, { cookie })).status).toBe(401);
  });

  it('are slowed when guessing, but not on a browser that has signed in before', async () => {
    server = await startInProcess();
    const grace = await firstInstructor(server);
    const guesses = await Promise.all(Array.from({ length: 12 }, () => signIn('guess').catch(String)));
    expect(guesses.filter((refusal) => refusal.includes('429'))).toHaveLength(2);
    await expect(signIn(PASSWORD)).rejects.toThrow('429');
    expect((await signIn(PASSWORD, grace)).name).toBe('Grace');
  });

  it('get a new password from the command line while the server runs', async () => {
    server = await startInProcess();
    const grace = await firstInstructor(server);
    const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
    await expect(reset('Alan', { data: server.dataDir })).rejects.toThrow('Name "Grace"');
    await reset(undefined, { data: server.dataDir });
    const current = printed.mock.calls[0][0].split(' ').at(-1);
    await expect(grace.get('api/instructor/classes')).rejects.toThrow('401');
    await expect(signIn(PASSWORD)).rejects.toThrow('403');
    await signIn(current, grace);
    await grace.put('api/instructor/password', { current, password: PASSWORD });
    await expect(signIn(PASSWORD)).resolves.toBeTruthy();
  });

  it('sign in behind a proxy only over HTTPS, where guests get no lab', async () => {
    server = await startInProcess({ publicUrl: 'https://school.test/time' });
    const grace = new Person(server.url);
    const account = { token: setUpLink(server).split('#')[1], name: 'Grace', password: PASSWORD };
    const https = { 'x-forwarded-proto': 'https' };
    await expect(grace.post('api/accounts', account)).rejects.toThrow('plain HTTP');
    await expect(grace.post('api/labs')).rejects.toThrow('class code');

    const made = await grace.fetch('POST', 'api/accounts', account, https);
    expect(made.headers.getSetCookie()[0]).toMatch(/Path=\/time; HttpOnly; Secure/);
    expect((await grace.fetch('POST', 'api/labs', undefined, https)).status).toBe(200);
    await expect(grace.get('api/instructor/classes')).rejects.toThrow('401');
    await expect(signIn(PASSWORD)).rejects.toThrow('plain HTTP');
  });

  it('alone read the teacher guides, once there is one', async () => {
    server = await startInProcess();
    const guest = new Person(server.url);
    const guide = 'course/guides/two-clocks.json';
    await expect(guest.get(guide)).resolves.toHaveProperty('notes');
    await expect((await firstInstructor(server)).get(guide)).resolves.toHaveProperty('notes');
    await expect(guest.get(guide)).rejects.toThrow('403');
  });
});
