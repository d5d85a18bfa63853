import { execFile, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { APIS, type Api } from '../../../src/core/windows/code/code';

const run = promisify(execFile);
const here = import.meta.dirname;
const CLASS_PATH = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath';
const JVM_FLAGS = ['-Xmx3g', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:ReservedCodeCacheSize=256m'];
const SPARK_VERSION = '4.1.2';
/** A job that says nothing for this long has nothing more to say. */
const PATIENCE_MS = 90_000;

export interface Row {
  key: string;
  start?: number | null;
  end?: number | null;
  [aggregate: string]: unknown;
}

/** What a job has said so far. A harness prints one JSON line for each thing, with the job's `id`. */
export class Heard extends EventEmitter {
  readonly rows: Row[] = [];
  readonly late: { key: string; time: number }[] = [];
  fetched = 0;
  done = false;
  error?: string;

  hear({
    row,
    late,
    fetched = 0,
    done,
    error,
  }: Partial<Pick<Heard, 'fetched' | 'done' | 'error'>> & { row?: Row; late?: Heard['late'][0] }) {
    if (row) this.rows.push(row);
    if (late) this.late.push(late);
    this.fetched += fetched;
    this.done ||= !!done;
    this.error ??= error;
    this.emit('heard');
  }

  /** Waits until the test holds, or the job is done or has been silent for this long. Throws if the job failed. */
  async until(test: () => boolean, silenceMs = PATIENCE_MS) {
    for (let isSilent = false; !isSilent && !this.done && !this.error && !test();)
      await once(this, 'heard', { signal: AbortSignal.timeout(silenceMs) }).catch(() => (isSilent = true));
    if (this.error) throw new Error(this.error);
  }
}

/** Compiles the harness and every job in one go. Each job's text is unchanged but for a package of its own. */
async function javaCommand(api: Api, jobs: { id: string; code: string }[], folder: string) {
  const own = join(here, APIS[api].rules);
  const listing = join(folder, 'classpath');
  await run('mvn', ['-B', '-q', '-f', join(own, 'pom.xml'), CLASS_PATH, `-Dmdep.outputFile=${listing}`]);
  const classPath = [folder, readFileSync(listing, 'utf8')].join(delimiter);
  const files = (APIS[api].language === 'java' ? jobs : []).map(({ id, code }) => {
    const file = join(folder, id, 'WindowJob.java');
    mkdirSync(dirname(file));
    writeFileSync(file, `package ${id}; ${code}\n`);
    return file;
  });
  const sources = [join(here, 'Link.java'), join(own, 'Harness.java'), ...files];
  await run('javac', ['-proc:none', '-encoding', 'UTF-8', '-cp', classPath, '-d', folder, ...sources]);
  const properties = [`-Djava.io.tmpdir=${folder}`, '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn'];
  // Not UTC, so that code which leans on the machine's zone is found out.
  return ['java', ...JVM_FLAGS, ...properties, '-Duser.timezone=America/Denver', '-cp', classPath, 'Harness'];
}

/** Uses the same copy of Spark as the recorder does. */
async function sparkCommand() {
  const prefix = process.env.SPARK_ORACLE_ENV ?? join(tmpdir(), `spark-oracle-${SPARK_VERSION}`);
  if (!existsSync(join(prefix, 'bin/pyspark')))
    await run('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', `pyspark=${SPARK_VERSION}`]);
  const settings = ['SPARK_LOCAL_IP=127.0.0.1', `PATH=${join(prefix, 'bin')}${delimiter}${process.env.PATH}`];
  return ['env', '-u', 'SPARK_HOME', ...settings, 'python', join(here, 'spark/harness.py')];
}

/** Starts one process for all of an API's jobs. It reads a JSON line to start a job, and another to stop it. */
export async function startHarness(api: Api, jobs: { id: string; code: string }[], folder: string) {
  mkdirSync(folder, { recursive: true });
  const [program, ...flags] = await (api === 'spark' ? sparkCommand() : javaCommand(api, jobs, folder));
  const log = openSync(join(folder, 'engine.log'), 'w');
  const child = spawn(program, flags, { cwd: folder, stdio: ['pipe', 'pipe', log] });
  const heard = new Map(jobs.map(({ id }) => [id, new Heard()]));
  const ended = once(child, 'close').then(() =>
    heard.forEach((job) => job.hear({ error: 'The engine stopped.' })),
  );
  createInterface(child.stdout!).on('line', (line) => {
    const { id, ...message } = line.startsWith('{') ? JSON.parse(line) : { id: '' };
    heard.get(id)?.hear(message);
  });
  child.stdin!.on('error', () => {});
  const send = (message: object) => child.stdin!.write(`${JSON.stringify(message)}\n`);
  return {
    start: (id: string, details: object) => (send({ id, api, ...details }), heard.get(id)!),
    stop: (id: string) => send({ id, stop: true }),
    close: () => (child.stdin!.end(), ended),
  };
}

export type Harness = Awaited<ReturnType<typeof startHarness>>;
