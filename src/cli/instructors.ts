import type { Instructor } from '../../lab-server/auth/instructors';
import { nameKey } from '../../lab-server/auth/names';
import { openStorage } from '../../lab-server/storage/storage';
import { transactions, type Transact } from '../../lab-server/storage/transact';
import { InputError } from '../core/problem';
import { quoted } from '../core/schema';
import { listed } from '../core/words';
import { usedDataFolder } from './data-folder';

/** Without a name, it finds the only instructor. */
type Finder = (name: string | undefined) => Instructor;

/** Runs a command on the accounts of a data folder, whose server may be running. */
export async function withInstructors(
  data: string | undefined,
  use: (named: Finder, transact: Transact) => Promise<void>,
) {
  const folder = usedDataFolder(data);
  const storage = await openStorage(folder);
  try {
    const all = await storage.selectFrom('instructors').selectAll().execute();
    if (all.length === 0) {
      throw new InputError(`${folder} has no instructor yet. "tidemark serve" prints a link that makes one.`);
    }
    const named: Finder = (name) => {
      const meant = all.filter((one) => name === undefined || one.nameKey === nameKey(name));
      if (meant.length === 1) return meant[0];
      const names = all.map((one) => JSON.stringify(one.name));
      const cause = name === undefined ? 'There are several instructors' : `No instructor is ${quoted(name)}`;
      throw new InputError(`${cause}. Name ${listed(names, 'or')}.`);
    };
    await use(named, transactions(storage));
  } finally {
    await storage.destroy();
  }
}
