import type { Command } from 'commander';
import { dataOption } from '../data-option';

export default (program: Command) =>
  program
    .command('restore')
    .description('put a backup in place of the data, which is kept aside; stop the server first')
    .argument('<folder>', 'a backup')
    .addOption(dataOption())
    .action(async (folder, flags) => (await import('./restore')).restoreBackup(folder, flags));
