import { cpSync, existsSync, mkdirSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { firstInstructor, newClass } from '../../e2e/support/classroom';
import { startInProcess } from '../../e2e/support/in-process';
import { labApi } from '../../e2e/support/lab-api';
import { temporaryFolder } from '../../e2e/support/server';
import { usedDataFolder } from '../../src/cli/data-folder';
import { freePorts } from '../log/broker/node';
import { attachSqlite } from '../storage/sqlite';
import { backUp } from './backup';
import { restore } from './restore';

/** Called before each rename, with its source. */
const hooks = vi.hoisted(() => ({ beforeRename: (_from: string) => {} }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const renameSync = (from: string, to: string) => [hooks.beforeRename(from), fs.renameSync(from, to)];
  return { ...fs, renameSync };
});

const folder = temporaryFolder();
const [live, older, newer] = ['live', 'older', 'newer'].map((name) => join(folder, name));
afterAll(() => rmSync(folder, { recursive: true }));

beforeAll(async () => {
  const server = await startInProcess({ dataDir: live });
  const streams = await newClass(await firstInstructor(server));
  for (const backup of [older, newer]) {
    await labApi((await streams.join(backup.slice(-5))).lab).create('sales');
    await backUp(live, backup);
  }
  await server.stop();
});

function countIn(file: string, table: string) {
  const { column, close } = attachSqlite(file);
  return [column(`SELECT count(*) FROM ${table}`)[0], close()][0];
}

it('leaves the old data or the new, wherever a restore is killed', async () => {
  const dataDir = join(folder, 'data');
  await restore(newer, dataDir);
  mkdirSync(join(dataDir, 'kafka'));
  // A kill leaves the folder just as it is at that moment.
  const moments: string[] = [];
  hooks.beforeRename = () => {
    moments.push(join(folder, `killed-${moments.length}`));
    cpSync(dataDir, moments.at(-1)!, { recursive: true });
  };
  await restore(older, dataDir);
  hooks.beforeRename = () => {};

  const found = [...moments, dataDir].map(usedDataFolder).map((left) => ({
    students: countIn(join(left, 'tidemark.sqlite'), 'students'),
    topics: countIn(join(left, 'log.sqlite'), 'topics'),
    setAside: readdirSync(left)
      .filter((name) => name.startsWith('before-restore'))
      .flatMap((name) => readdirSync(join(left, name))),
  }));
  const restored = { students: 1, topics: 1, setAside: ['kafka', 'log.sqlite', 'tidemark.sqlite'] };
  expect(found).toEqual([{ students: 2, topics: 2, setAside: [] }, ...Array(7).fill(restored)]);
});

it.skipIf(!existsSync('/proc/self/fd'))(
  'moves no file that is open, which Windows would refuse',
  async () => {
    const openFiles = () =>
      readdirSync('/proc/self/fd').flatMap((fd) =>
        existsSync(`/proc/self/fd/${fd}`) ? readlinkSync(`/proc/self/fd/${fd}`) : [],
      );
    const held: string[] = [];
    hooks.beforeRename = (from) => held.push(...openFiles().filter((file) => file.startsWith(from)));
    await backUp(live, join(folder, 'third'));
    for (const backup of [older, newer]) await restore(backup, join(folder, 'twice'));
    hooks.beforeRename = () => {};
    expect(held).toEqual([]);
    expect(readdirSync(join(folder, 'third'))).toEqual(['log.sqlite', 'tidemark.sqlite']);
  },
);

it('says what a backup lacks when its cluster is away, and says it again at the restore', async () => {
  const dataDir = join(folder, 'joined');
  await restore(newer, dataDir);
  const { database, close } = attachSqlite(join(dataDir, 'tidemark.sqlite'));
  database.exec("UPDATE settings SET value = 'a-cluster' WHERE name = 'log'");
  close();
  vi.stubEnv('KAFKA_BROKERS', `127.0.0.1:${await freePorts([0])}`);
  const made = await backUp(dataDir, join(folder, 'lacking')).finally(() => vi.unstubAllEnvs());
  expect(made).toEqual({
    students: 2,
    topics: 0,
    missing: expect.stringMatching(/lacks.*Cannot reach Kafka/),
  });
  expect((await restore(join(folder, 'lacking'), dataDir)).missing).toBe(made.missing);
});
