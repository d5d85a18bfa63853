import type { Command } from 'commander';
import { dataOption } from '../data-option';

export default (program: Command) =>
  program
    .command('reset-password')
    .description('give an instructor a new password; the server may be running')
    .argument('[name]', "the instructor's name, if there are several")
    .addOption(dataOption())
    .action(async (name, flags) => (await import('./reset')).reset(name, flags));
