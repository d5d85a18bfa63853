import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { APIS, type Api } from '../../../src/core/windows/code';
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
  run(job: Job): Promise<string>;
}

/** Returns the number of checks that failed. */
async function checkAll(api: Api, broker: Broker, checks: Check[][]): Promise<number> {
  const ids = new Map(checks.flat().map((check, index) => [check, `${api.replace('-', '_')}${index}`]));
  const jobs = [...ids].map(([{ code }, id]) => ({ id, code }));
  const harness = await startHarness(api, jobs, join(FOLDER, api));
  let failed = 0;
  async function work(queue: Check[]) {
    for (let check; (check = queue.shift());) {
      const id = ids.get(check)!;
      const outcome = await check.run({ id, api, code: check.code, harness, broker }).then(
        (summary) => `ok      ${check.name}: ${summary}`,
        ({ message }) => (
          failed++,
          `FAILED  ${check.name} (${id})\n${message.replace(/^/gm, '            ')}`
        ),
      );
      harness.stop(id);
      console.log(`  ${outcome}`);
    }
  }
  const [variants, backlogs] = checks;
  await Promise.all(Array.from({ length: api === 'spark' ? 1 : AT_ONCE }, () => work(variants)));
  await work(backlogs);
  await harness.close();
  console.log(`${api}: ${jobs.length} variants, ${failed} failed`);
  return failed;
}

async function check(apis: Api[], { only }: { only?: string }) {
  const wanted = ({ name }: { name: string }) => new RegExp(only ?? '').test(name);
  rmSync(FOLDER, { recursive: true, force: true });
  const broker = await startBroker(join(FOLDER, 'broker'));
  try {
    const advised = await Promise.all(
      BACKLOGS.filter(wanted).map(async (backlog) => ({ backlog, advice: await advise(backlog, broker) })),
    );
    for (const api of apis.length ? apis : (Object.keys(APIS) as Api[])) {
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
      const failed = await checkAll(api, broker, [await Promise.all(variants), backlogs]).catch(
        ({ message, stdout = '' }) => {
          console.error(`${api}: ${message.replace(/^(Command failed: \S+).*/, '$1')}${stdout}`);
          return 1;
        },
      );
      if (!failed) continue;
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
