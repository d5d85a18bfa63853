import type { Command } from 'commander';

export default (program: Command) =>
  program
    .command('review')
    .description('name the faults in a scenario or an exported contract, and fail if there are any')
    .argument('<file>', 'the file, or - for standard input')
    .option('--json', 'print the findings of each scenario on one line')
    .action(async (file: string, options: { json?: boolean }) =>
      (await import('./review')).review(file, options),
    );
