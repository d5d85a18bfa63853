import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { firstInstructor, newClass } from '../../e2e/support/classroom';
import { startInProcess } from '../../e2e/support/in-process';
import { phoneOf, projectorOf } from '../../e2e/support/lecture';
import { temporaryFolder } from '../../e2e/support/server';
import { classById } from '../classes/classes';

const dataDir = temporaryFolder();
let server, grace;
beforeAll(async () => {
  server = await startInProcess({ dataDir });
  grace = await firstInstructor(server);
}, 60_000);
afterAll(async () => {
  await server.stop();
  rmSync(dataDir, { recursive: true });
});

async function showRoom(taught, room = {}) {
  const projector = await projectorOf(grace, taught);
  projector.send({ type: 'show', slide: { type: 'room' }, room });
  await projector.until(({ room }) => room.running);
  return projector;
}

async function openRoom(count: number, settings = { fastClocks: true }) {
  const taught = await newClass(grace);
  const students = await Promise.all(Array.from({ length: count }, (_, at) => taught.join(`Student ${at}`)));
  const projector = await showRoom(taught, settings);
  return { taught, students, projector, phones: await Promise.all(students.map(phoneOf)) };
}

const offer = (phone, id: string, timeMs: number, round = phone.knows.room.round) =>
  phone.send({ type: 'sell', round, sales: [{ id, timeMs, item: 'milk' }] });
function sell(phone, id: string, timeMs: number) {
  offer(phone, id, timeMs);
  return phone.until(() => phone.sales.some((receipt) => receipt.id === id));
}
const times = async (projector, count: number) =>
  projector.until(() => projector.sales.length === count).then(() => projector.sales.map(([ms]) => ms));

async function recordsOf({ id }) {
  const { labs, storage } = server.context;
  const [{ records }] = await labs.byId((await classById(storage, id)).labId).read('room', []);
  return records.map(({ key, value }) => `${key} ${value}`);
}

it('writes each sale to the topic once, and tells a till what had come before it', async () => {
  const { taught, projector, phones } = await openRoom(2);
  const [ada, brian] = phones;
  await sell(ada, 'a', 25_000);
  offer(brian, 'b', 3500);
  await sell(brian, 'b', 3500);
  offer(brian, 'b', 3500);
  await sell(brian, 'c', 4000);
  expect(await times(projector, 3)).toEqual([25_000, 3500, 4000]);
  expect(brian.sales.map(({ id, newestMs }) => [id, newestMs])).toEqual([
    ['b', 25_000],
    ['c', 25_000],
  ]);
  expect(await recordsOf(taught)).toEqual([
    `${ada.knows.till} 25 milk`,
    `${brian.knows.till} 3.5 milk`,
    `${brian.knows.till} 4 milk`,
  ]);
});

it('lets no clock run ahead unless the instructor allows it', async () => {
  const { phones } = await openRoom(1, { fastClocks: false });
  const startMs = performance.now() - phones[0].knows.clockMs;
  await sell(phones[0], 'a', 9e12);
  expect(phones[0].sales[0].timeMs).toBeLessThan(performance.now() - startMs + 10_000);
});

it('takes no sale and stops its clock while it is paused', async () => {
  const { projector, phones, students } = await openRoom(1);
  const [ada] = phones;
  projector.send({ type: 'show', room: { paused: true } });
  const { clockMs } = await ada.until(({ room }) => !room.running);
  offer(ada, 'paused', 1000);
  ada.send({ type: 'switch', offline: true, skewMs: 0 });
  await projector.until(({ tills }) => tills[0]?.offline);
  expect((await phoneOf(students[0])).knows.clockMs).toBe(clockMs);
  projector.send({ type: 'show', room: { paused: false } });
  await ada.until(({ room }) => room.running);
  await sell(ada, 'resumed', 2000);
  expect(ada.sales.map(({ id }) => id)).toEqual(['resumed']);
});

it("counts again without a removed till's sales, and with them once it is let back in", async () => {
  const { projector, phones } = await openRoom(2);
  const [fast, ada] = phones;
  await sell(fast, 'a', 30_000);
  await sell(ada, 'b', 1000);
  await times(projector, 2);
  projector.send({ type: 'remove', till: fast.knows.till, removed: true });
  await fast.until(({ removed }) => removed);
  offer(fast, 'c', 30_000);
  await ada.until(() => ada.sales[0].newestMs === undefined);
  expect(await times(projector, 1)).toEqual([1000]);
  projector.send({ type: 'remove', till: fast.knows.till, removed: false });
  expect(await times(projector, 2)).toEqual([30_000, 1000]);
});

it('empties its topic when it is cleared, and refuses sales from before', async () => {
  const { taught, projector, phones } = await openRoom(1);
  const [ada] = phones;
  await sell(ada, 'a', 5000);
  projector.send({ type: 'clear' });
  await ada.until(({ room }) => room.round === 2);
  offer(ada, 'stale', 6000, 1);
  await sell(ada, 'b', 1000);
  expect(ada.sales).toEqual([{ id: 'b', timeMs: 1000, item: 'milk' }]);
  expect(await recordsOf(taught)).toEqual([`${ada.knows.till} 1 milk`]);
});

it('fills an empty room with simulated tills, whose sales come out of order', async () => {
  const taught = await newClass(grace);
  const projector = await showRoom(taught, { simulated: 150 });
  await projector.until(() => projector.sales.some(([ms], at) => at > 0 && ms < projector.sales[at - 1][0]));
  expect(projector.knows.tills).toHaveLength(150);
  expect((await recordsOf(taught))[0]).toMatch(/^sim-\d+ [\d.]+ [a-z]+$/);
  projector.send({ type: 'end' });
});

it('holds 600 phones, each of which hears of its own sales alone', { timeout: 180_000 }, async () => {
  const { projector, phones } = await openRoom(600);
  for (const id of ['a', 'b']) await Promise.all(phones.map((phone, at) => sell(phone, id, at)));
  await times(projector, 1200);
  expect(new Set(projector.sales.map(([, , till]) => till)).size).toBe(600);

  for (let latenessMs = 1; latenessMs <= 200; latenessMs++)
    projector.send({ type: 'show', room: { latenessMs } });
  await Promise.all(phones.map((phone) => phone.until(({ room }) => room.latenessMs === 200)));
  for (const { sales, heard } of phones) {
    expect(sales).toHaveLength(2);
    expect(heard.filter((news) => news.includes('latenessMs')).length).toBeLessThan(20);
  }
  for (const { socket } of phones) socket.terminate();
});

it('carries on after the server is restarted', async () => {
  const { taught, projector, phones, students } = await openRoom(2);
  await sell(phones[1], 'a', 55_000);
  projector.send({ type: 'show', room: { latenessMs: 7000 } });
  await phones[1].until(({ room }) => room.latenessMs === 7000);
  const { port } = server;
  await server.stop();
  server = await startInProcess({ dataDir, port });

  const again = await showRoom(taught);
  const phone = await phoneOf(students[1]);
  expect(phone.knows).toMatchObject({ till: phones[1].knows.till, room: { latenessMs: 7000 } });
  offer(phone, 'a', 55_000);
  await sell(phone, 'b', 56_000);
  expect(await times(again, 2)).toEqual([55_000, 56_000]);
});

/** Gives a room's clock, and a phone in it, after the server has been away for so long. */
async function afterOutage(awayMs: number, before = async (_projector, _phone) => {}) {
  const { taught, projector, phones, students } = await openRoom(1, { fastClocks: false });
  await before(projector, phones[0]);
  const { port } = server;
  await server.stop();
  vi.setSystemTime(Date.now() + awayMs);
  try {
    server = await startInProcess({ dataDir, port });
    await showRoom(taught);
    return await phoneOf(students[0]);
  } finally {
    vi.useRealTimers();
  }
}

it('keeps the times of sales that were made while the server was away', async () => {
  const phone = await afterOutage(600_000);
  await sell(phone, 'a', 200_000);
  await sell(phone, 'b', 500_000);
  expect(phone.sales.map(({ timeMs }) => timeMs)).toEqual([200_000, 500_000]);
});

it('leaves no gap in its clock for the time after a lecture has ended, or for a long absence', async () => {
  const end = (projector, phone) => (projector.send({ type: 'end' }), phone.until(({ live }) => !live));
  expect((await afterOutage(600_000, end)).knows.clockMs).toBeLessThan(200_000);
  expect((await afterOutage(86_400_000)).knows.clockMs).toBeLessThan(200_000);
});
