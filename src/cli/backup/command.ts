import type { Command } from 'commander';
import { dataOption } from '../data-option';

export default (program: Command) =>
  program
    .command('backup')
    .description('copy every class, lab and topic into a new folder; the server may be running')
    .argument('<folder>', 'the backup to make')
    .addOption(dataOption())
    .action(async (folder, flags) => (await import('./backup')).backup(folder, flags));
