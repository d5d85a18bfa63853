import type { Command } from 'commander';

export default (program: Command) =>
  program
    .command('schema')
    .description('print the JSON Schema of a scenario')
    .action(async () => (await import('./schema')).printSchema());
