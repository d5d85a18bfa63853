import type { Command } from 'commander';
import { dataOption } from '../data-option';

export default (program: Command) =>
  program
    .command('delete-instructor')
    .description("delete an instructor's account; the server may be running")
    .argument('<name>', "the instructor's name")
    .option('--hand-to <name>', 'who takes over the classes that nobody else teaches')
    .addOption(dataOption())
    .action(async (name, flags) => (await import('./delete')).deleteAccount(name, flags));
