import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { APIS, type Api } from '../../../src/core/windows/code/code';
import { advise, BACKLOGS, runBacklog } from './backlog';
import { startBroker, type Broker } from './broker';
import { startHarness } from './harness';
import { runVariant, type Job } from './run-variant';
import { printed, variantsOf } from './variants';

const FOLDER = join(import.meta.dirname, '../../../.cache/check-code');
/** A job mostly waits, but Spark's harness takes one at a time. */
const AT_ONCE = 4;

interface Check {
  name: string;
  code: string;
  /** Says what came out, or throws what was wrong with it. */
  run(job: Job): Promise<string>;
}

/** Returns whether all passed. Backlogs run alone, so that they cannot hold up a variant on the real clock. */
async function runChecks(api: Api, broker: Broker, variants: Check[], backlogs: Check[]) {
  const checks = [...variants, ...backlogs];
  const idOf = (check: Check) => `${api.replace('-', '_')}${checks.indexOf(check)}`;
  const jobs = checks.map((check) => ({ id: idOf(check), code: check.code }));
  const harness = await startHarness(api, jobs, join(FOLDER, api));
  let failed = 0;
  async function work(queue: Check[]) {
    while (queue.length) {
      const check = queue.shift()!;
      const id = idOf(check);
      try {
        const outcome = await check.run({ id, api, code: check.code, harness, broker });
        console.log(`  ok      ${check.name}: ${outcome}`);
      } catch (error) {
        failed++;
        console.log(
          `  FAILED  ${check.name} (${id})\n${(error as Error).message.replace(/^/gm, ' '.repeat(12))}`,
        );
      }
      harness.stop(id);
    }
  }
  await Promise.all(Array.from({ length: api === 'spark' ? 1 : AT_ONCE }, () => work(variants)));
  await work(backlogs);
  await harness.close();
  console.log(`${api}: ${checks.length} checked, ${failed} failed`);
  return !failed;
}

async function check(named: Api[], { only = '' }: { only?: string }) {
  const apis = named.length ? named : (Object.keys(APIS) as Api[]);
  const wanted = ({ name }: { name: string }) => new RegExp(only).test(name);
  if (![...apis.flatMap(variantsOf), ...BACKLOGS].some(wanted))
    program.error(`No variant matches "${only}".`);
  rmSync(FOLDER, { recursive: true, force: true });
  const broker = await startBroker(join(FOLDER, 'broker'));
  try {
    const advised = await Promise.all(
      BACKLOGS.filter(wanted).map(async (backlog) => ({ backlog, advice: await advise(backlog, broker) })),
    );
    for (const api of apis) {
      console.log(`${api}: compiling…`);
      const variants = variantsOf(api)
        .filter(wanted)
        .map(async (variant) => ({
          name: variant.name,
          code: (await printed(api, variant)).code,
          run: (job: Job) => runVariant(job, variant),
        }));
      const backlogs = advised.map(({ backlog, advice }) => ({
        name: backlog.name,
        code: advice.code.find(({ engine }) => engine === api)!.code,
        run: (job: Job) => runBacklog(job, backlog, advice),
      }));
      // Maven reports on its standard output. A failed command's own line is mostly a class path.
      const passed = await runChecks(api, broker, await Promise.all(variants), backlogs).catch(
        ({ message, stdout = '' }) =>
          console.error(`${api}: ${message.replace(/^(Command failed: \S+).*/, '$1')}${stdout}`),
      );
      if (passed) continue;
      console.log(`${api}: the code and the engine's log are in ${join(FOLDER, api)}`);
      process.exitCode = 1;
    }
  } finally {
    await broker.stop();
  }
}

await program
  .name('npm run check-code --')
  .addArgument(new Argument('[engines...]', 'all of them if none is named').choices(Object.keys(APIS)))
  .option('--only <pattern>', 'run only the variants whose names match')
  .action(check)
  .parseAsync();
