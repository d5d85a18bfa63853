import { InvalidArgumentError, Option, type Command } from 'commander';
import { dataOption } from '../data-option';

function readPort(text: string) {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Write a number up to 65535, or 0 for any free port.');
}

function readCount(text: string) {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Write a whole number, such as 700.');
}

function readPartitions(text: string) {
  if (readCount(text) >= 16 && Number(text) <= 10_000) return Number(text);
  throw new InvalidArgumentError('Write a number from 16 to 10000.');
}

export default (program: Command) =>
  program
    .command('serve')
    .description('run the lab: the site, its server and its log')
    .option('--port <number>', 'the port to listen on', readPort, 4717)
    .addOption(
      new Option('--host [address]', 'open the lab to the network, on every address or on this one')
        .preset('0.0.0.0')
        .default('127.0.0.1'),
    )
    .option('--open', 'on a network, give a lab to guests too, with no class code')
    .option('--max-labs <number>', 'the most labs to keep (default: 20,000)', readCount)
    .option(
      '--broker-partitions <number>',
      "the most partitions to keep on the server's own Kafka (default: 6,000)",
      readPartitions,
    )
    .addOption(dataOption())
    .addOption(
      new Option(
        '--log <kind>',
        'the log (default: the one the folder has, else Kafka if it can run)',
      ).choices(['kafka', 'embedded']),
    )
    .option('--lessons <folder>', 'a folder of your own lessons')
    .action(async (flags) => (await import('./serve')).serve(flags));
