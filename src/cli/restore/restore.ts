import { resolve } from 'node:path';
import { restore } from '../../../lab-server/backup/restore';
import { dataFolder } from '../data-folder';

export async function restoreBackup(folder: string, { data }: { data?: string }) {
  const dataDir = dataFolder(data);
  const { aside, missing } = await restore(resolve(folder), dataDir);
  console.log(`Restored ${folder} to ${dataDir}`);
  if (aside) console.log(`What was there is now in ${aside}`);
  console.log('Its topics are on the embedded log. "tidemark serve --log kafka" moves them to Kafka.');
  if (missing) console.error(`tidemark: ${missing}`);
}
