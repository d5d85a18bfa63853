import { resolve } from 'node:path';
import { backUp } from '../../../lab-server/backup/backup';
import { counted } from '../../core/words';
import { usedDataFolder } from '../data-folder';

export async function backup(folder: string, { data }: { data?: string }) {
  const { students, topics, missing } = await backUp(usedDataFolder(data), resolve(folder));
  console.log(`Backed up ${counted(students, 'student')} and ${counted(topics, 'topic')} to ${folder}`);
  if (missing) console.error(`tidemark: ${missing}`);
}
