import { createReadStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { advise, scenarioOf } from '../../core/advisor/advise';
import { adviceHtml, chainHtml } from '../../core/advisor/html';
import type { Wish } from '../../core/advisor/recommend';
import type { Chain } from '../../core/import/chain';
import type { Imported } from '../../core/import/collector';
import { Question } from '../../core/import/options';
import { readData } from '../../core/import/read';
import { refuseOversized } from '../../core/import/text';
import { finish, traceOf } from '../../core/kind';
import { loadKind, loadReport } from '../../core/kinds';
import { InputError } from '../../core/problem';
import { counted, listed } from '../../core/words';
import { nameOf, within } from '../scenarios';
import { printable } from '../table';
import { numbersOf, type AnalyzeOptions } from './options';
import { adviceText, chainText } from './text';

const CHUNK_BYTES = 1 << 20;

async function readFrom(file: string, options: AnalyzeOptions) {
  if (file === '-') return readData(process.stdin, options);
  refuseOversized((await stat(file)).size);
  return readData(createReadStream(file, { highWaterMark: CHUNK_BYTES }), options);
}

/** A terminal cannot be asked, so a question names the options that answer it. */
function answerable(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const word = (text: string) =>
    /^[\w.@/-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
  const ways =
    error instanceof Question
      ? Object.keys(error.choices).map((one) => `--${error.option} ${word(one)}`)
      : [];
  throw new InputError(
    printable(ways.length ? `${error.message} Pass ${listed(ways.slice(0, 12), 'or')}.` : error.message),
  );
}

async function save(path: string | undefined, content: () => string | object | undefined) {
  if (path === undefined) return;
  const made = content();
  await writeFile(path, typeof made === 'string' ? made : `${JSON.stringify(made)}\n`).catch(
    (error: NodeJS.ErrnoException) => {
      throw new InputError(`${path}: cannot be written (${error.code}). Check the folder.`);
    },
  );
  console.error(`Wrote ${path}`);
}

async function refuseOverwriting(file: string, { html, contract, scenario }: AnalyzeOptions) {
  const identityOf = (path = '') =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const [source, ...outputs] = await Promise.all([file, html, contract, scenario].map(identityOf));
  if (source && outputs.includes(source))
    throw new InputError(`${file} is the file to read. Write the output to another.`);
}

async function showEvents(data: Imported, wish: Wish, name: string, options: AnalyzeOptions) {
  const advice = finish(advise(data, wish));
  const { contract, reading } = advice;
  await save(options.html, () => adviceHtml(advice, name));
  await save(options.contract, () => (options.contract!.endsWith('.md') ? contract.markdown : contract.json));
  await save(options.scenario, () => scenarioOf(data, advice.settings, name));
  console.log(
    options.json ? JSON.stringify({ ...advice, contract: contract.json }) : adviceText(advice, name),
  );
  const { count, rows } = reading.unreadable;
  if (count && options.json)
    console.error(
      printable(
        `tidemark: ${counted(count, 'unreadable row')} left out. At line ${rows[0].line}, ${rows[0].why}.`,
      ),
    );
}

async function showChain(chain: Chain, budgetMs: number | undefined, name: string, options: AnalyzeOptions) {
  const scenario = budgetMs ? { ...chain.scenario, budget: `${budgetMs}ms` } : chain.scenario;
  const [kind, report] = await Promise.all([loadKind('budget'), loadReport('budget')]);
  const trace = traceOf(kind, scenario);
  const tables = report.tables(trace);
  await save(options.html, () => chainHtml(chain, tables, name));
  await save(
    options.contract,
    () => report.contract!(trace, scenario)[options.contract!.endsWith('.md') ? 'markdown' : 'json'],
  );
  await save(options.scenario, () => scenario);
  const json = () => JSON.stringify({ ...chain, scenario, result: report.result(trace) });
  console.log(options.json ? json() : chainText({ ...chain, scenario }, tables));
}

export async function analyze(given: string | undefined, options: AnalyzeOptions) {
  const { wish, records, budgetMs } = numbersOf(options);
  const { brokers = process.env.KAFKA_BROKERS, topic } = options;
  if (topic ?? options.brokers) {
    if (!topic || !brokers || given)
      throw new InputError('To read a topic, give both --brokers and --topic, and no file.');
    const { sampleTopic } = await import('./topic');
    const data = await within(`topic ${topic}`, () =>
      sampleTopic(brokers, topic, records, options).catch(answerable),
    );
    return showEvents(data, wish, `topic ${topic}`, options);
  }
  if (!given && process.stdin.isTTY)
    throw new InputError('Name a file, pipe one in, or give --brokers and --topic.');
  const file = given ?? '-';
  await refuseOverwriting(file, options);
  const read = await within(nameOf(file), () => readFrom(file, options).catch(answerable));
  const name = basename(nameOf(file));
  return 'scenario' in read
    ? showChain(read, budgetMs, name, options)
    : showEvents(read, wish, name, options);
}
