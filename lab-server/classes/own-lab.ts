import { copyTopics } from '../../src/protocol/copy-topics';
import { labPath } from '../../src/protocol/lab-address';
import type { Context } from '../context';
import { HttpError } from '../http/errors';
import type { HostedLab } from '../labs/hosted-lab';

/** The guest lab at this address, if it is one. */
export function guestLabAt({ labs }: Context, url = '') {
  const lab = labs.visit(url.split(`/${labPath('')}`).at(-1)!);
  return lab?.row.guest ? lab : undefined;
}

/** The lab of a student, or the one that a class shares. One who has none yet keeps `guest`, or gets a new one. */
export async function ownLab(
  { labs, transact }: Context,
  table: 'students' | 'classes',
  { id, labId }: { id: string; labId: string | null },
  guest?: HostedLab,
): Promise<HostedLab> {
  const had = labId && labs.byId(labId);
  if (had) return had;
  const offered = guest?.row.guest
    ? await labs.keep(guest).then(() => guest)
    : await labs.create({ guest: false });
  // Two devices may ask at once, and the first to get here decides.
  const chosen = await transact(async (db) => {
    const owner = await db.selectFrom(table).select('labId').where('id', '=', id).executeTakeFirst();
    const first = owner?.labId && labs.byId(owner.labId);
    if (!owner || first) return first;
    await db.updateTable(table).set({ labId: offered.id }).where('id', '=', id).execute();
    return offered;
  });
  if (chosen !== offered) await labs.release(offered);
  if (chosen) return chosen;
  throw new HttpError(404, 'That has just been deleted.');
}

/** Copies, without holding up the sign-in, each topic of a guest's lab into the student's. */
export function bringTopics({ labs, log, options }: Context, guest: HostedLab, labId: string) {
  const lab = labs.byId(labId);
  if (!lab) return;
  log
    .untroubled()
    .then(() => copyTopics(guest, lab))
    .catch((error: Error) => options.say(`A guest's topics could not be brought along: ${error.message}`));
}
