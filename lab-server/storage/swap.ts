// A restore replaces several files, yet must leave the old data or the new wherever it is killed.
// So the new files are first put in a folder whose name means that the swap is decided, and the next process to lock the
// data folder carries it through.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';

const [INCOMING, DECIDED] = ['.restore-incoming', '.restore-decided'];
/** Inside the decided folder, for as long as the old data is being gathered into it. */
const OUTGOING = 'before';

const isData = (name: string) => /^((tidemark|log)\.sqlite(-wal|-shm|-journal)?|kafka)$/.test(name);

/** Gets a folder's files and their names onto the disk. */
export function flushFolder(folder: string) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const flush = (path: string, flags: string) => {
    const opened = openSync(path, flags);
    fsyncSync(opened);
    closeSync(opened);
  };
  for (const { name } of files) flush(join(folder, name), 'r+');
  // Windows cannot open a folder.
  if (process.platform !== 'win32') flush(folder, 'r');
}

export const isHalfRestored = (dataDir: string) => existsSync(join(dataDir, DECIDED));

/** Needs the folder's lock. Gives the folder to which any earlier data was moved. */
export function finishRestore(dataDir: string) {
  rmSync(join(dataDir, INCOMING), { recursive: true, force: true });
  if (!isHalfRestored(dataDir)) return undefined;

  const decided = join(dataDir, DECIDED);
  const outgoing = join(decided, OUTGOING);
  let aside: string | undefined;
  if (existsSync(outgoing)) {
    for (const name of readdirSync(dataDir).filter(isData))
      renameSync(join(dataDir, name), join(outgoing, name));
    if (readdirSync(outgoing).length === 0) rmdirSync(outgoing);
    else {
      aside = join(dataDir, `before-restore-${new Date().toISOString().replaceAll(':', '')}`);
      renameSync(outgoing, aside);
    }
  }
  for (const name of readdirSync(decided)) renameSync(join(decided, name), join(dataDir, name));
  rmdirSync(decided);
  return aside;
}

/** Needs the folder's lock. Replaces the data with the files that `write` puts in a folder, unless that throws. */
export async function swapData(dataDir: string, write: (folder: string) => Promise<void>) {
  finishRestore(dataDir);
  const incoming = join(dataDir, INCOMING);
  try {
    mkdirSync(join(incoming, OUTGOING), { recursive: true, mode: 0o700 });
    await write(incoming);
    flushFolder(incoming);
    renameSync(incoming, join(dataDir, DECIDED));
  } finally {
    rmSync(incoming, { recursive: true, force: true });
  }
  return finishRestore(dataDir);
}
