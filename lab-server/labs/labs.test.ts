import { rmSync } from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { temporaryFolder } from '../../e2e/support/server';
import { openLog } from '../log/open';
import { openStorage } from '../storage/storage';
import { Labs } from './labs';

const dataDir = temporaryFolder();
afterEach(() => {
  vi.useRealTimers();
  rmSync(dataDir, { recursive: true });
});

it("clears an empty guest lab after a day, another after 30, and a student's never", async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const storage = await openStorage(dataDir);
  const running = await openLog({ dataDir, log: 'embedded', say() {} }, storage);
  await running.start();
  const labs = await Labs.load(storage, running);
  const names = ['empty', 'used', 'visited', 'kept'];
  const made = await Promise.all(names.map(() => labs.create({ guest: true })));
  const [, used, visited, kept] = made;
  for (const lab of [used, visited]) await lab.createTopic('sales', 1);
  await labs.keep(kept);

  async function leftAfter(days: number) {
    vi.setSystemTime(Date.now() + days * 86_400_000);
    labs.visit(visited.row.secret);
    await labs.clearAbandoned();
    const reloaded = await Labs.load(storage, running);
    return names.filter((_, index) => reloaded.byId(made[index].id));
  }
  expect(await leftAfter(0.9)).toEqual(names);
  expect(await leftAfter(29)).toEqual(['used', 'visited', 'kept']);
  expect(await leftAfter(0.2)).toEqual(['visited', 'kept']);
  expect([...(await running.log.topics('')).keys()]).toEqual([`${visited.topicPrefix}sales`]);
});
