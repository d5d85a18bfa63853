import { InvalidArgumentError, Option, type Command } from 'commander';

function readPort(text: string) {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Write a number up to 65535, or 0 for any free port.');
}

export default (program: Command) =>
  program
    .command('serve')
    .description('run the lab: the site, its server and its log')
    .option('--port <number>', 'the port to listen on', readPort, 4717)
    .option('--host <address>', 'the address to listen on; 0.0.0.0 opens the lab to the network', '127.0.0.1')
    .option('--data <folder>', 'where labs are kept (default: your usual data folder)')
    .addOption(
      new Option(
        '--log <kind>',
        'the log (default: the one the folder has, else Kafka if it can run)',
      ).choices(['kafka', 'embedded']),
    )
    .option('--lessons <folder>', 'a folder of your own lessons')
    .action(async (flags) => (await import('./serve')).serve(flags));
