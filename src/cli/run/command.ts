import type { Command } from 'commander';
import type { RunOptions } from './run';

export default (program: Command) =>
  program
    .command('run')
    .description('run a scenario, an exported contract, or JSON Lines of scenarios or cases')
    .argument('<file>', 'the file, or - for standard input')
    .option('--json', 'print one result a line')
    .option('--check', 'fail if a result differs from the "expect" of its case')
    .action(async (file: string, options: RunOptions) => (await import('./run')).run(file, options));
