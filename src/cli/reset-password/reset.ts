import { setPassword } from '../../../lab-server/accounts/instructors';
import { nameKey } from '../../../lab-server/accounts/names';
import { hashPassword, randomCode } from '../../../lab-server/accounts/secrets';
import { openStorage } from '../../../lab-server/storage/storage';
import { InputError } from '../../core/problem';
import { quoted } from '../../core/schema';
import { listed } from '../../core/words';
import { codeText } from '../../protocol/classes';
import { usedDataFolder } from '../data-folder';

export async function reset(name: string | undefined, { data }: { data?: string }) {
  const folder = usedDataFolder(data);
  const storage = await openStorage(folder);
  try {
    const all = await storage.selectFrom('instructors').selectAll().execute();
    if (all.length === 0) {
      throw new InputError(`${folder} has no instructor yet. "tidemark serve" prints a link that makes one.`);
    }
    const meant = all.filter((one) => name === undefined || one.nameKey === nameKey(name));
    if (meant.length !== 1) {
      const names = all.map((one) => JSON.stringify(one.name));
      const cause = name === undefined ? 'There are several instructors' : `No instructor is ${quoted(name)}`;
      throw new InputError(`${cause}. Name ${listed(names, 'or')}.`);
    }
    const password = codeText(randomCode(16)).toLowerCase();
    const hash = await hashPassword(password);
    await storage.transaction().execute((db) => setPassword(db, meant[0].id, hash));
    console.log(`${meant[0].name} is signed out everywhere. The new password is ${password}`);
  } finally {
    await storage.destroy();
  }
}
