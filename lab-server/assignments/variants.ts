import { createHmac } from 'node:crypto';
import type { Exercise } from '../../src/lesson/exercise';
import type { Variant } from '../../src/lesson/model';
import type { Storage } from '../storage/transact';
import type { Sheet } from './sheet';

/** Remembers the most recently used results. A failure is not remembered. */
function remembering<Value>(most: number) {
  const known = new Map<string, Promise<Value>>();
  return (key: string, make: () => Promise<Value>) => {
    const value = known.get(key) ?? make();
    if (!known.delete(key)) value.catch(() => known.delete(key));
    known.set(key, value);
    if (known.size > most) known.delete(known.keys().next().value!);
    return value;
  };
}

const sources = remembering<Exercise>(200);
/** As JSON, in which a code exercise's input takes a fifth of the memory. */
const variants = remembering<string>(10_000);

/** Loaded on first use, as it brings every kind and the lesson compiler with it. */
export const marker = () => import('../../src/lesson/exercise');

export const sourceOf = (db: Storage, itemId: string) =>
  sources(itemId, async () => {
    const { source } = await db
      .selectFrom('items')
      .select('source')
      .where('id', '=', itemId)
      .executeTakeFirstOrThrow();
    return JSON.parse(source);
  });

/** One student's own numbers. The seed comes from the assignment's secret, and never leaves the server. */
export async function variantOf(
  db: Storage,
  { salt, itemId, studentId }: Sheet,
  round: number,
): Promise<Variant> {
  const key = `${itemId} ${studentId} ${round}`;
  const json = await variants(key, async () => {
    const seed = createHmac('sha256', salt).update(key).digest().readUInt32BE() >>> 1;
    return JSON.stringify(await (await marker()).variant(await sourceOf(db, itemId), seed));
  });
  return JSON.parse(json);
}
