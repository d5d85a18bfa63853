import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { mkdir, mkdtemp, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import envPaths from 'env-paths';
import { InputError } from '../../../src/core/problem';
import { counted } from '../../../src/core/words';

const VERSION = '4.4.0';
const PROGRESS_MS = 3000;
const COPY_JARS = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';

const dependency = (group: string, artifact: string, version: string) =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>tidemark</groupId><artifactId>broker</artifactId><version>1</version>
  <dependencies>
    ${dependency('org.apache.kafka', 'kafka_2.13', VERSION)}
    ${dependency('org.slf4j', 'slf4j-simple', '1.7.36')}
  </dependencies>
</project>`;

export const jarsFolder = () => join(envPaths('tidemark', { suffix: '' }).cache, `kafka-${VERSION}`);

/** Fetches Kafka unless this user has it. Maven does the fetching, so their mirrors and proxy apply. */
export async function downloadKafka(progress: (line: string) => void, signal?: AbortSignal) {
  const jars = jarsFolder();
  if (existsSync(jars)) return;
  progress(`Downloading Apache Kafka ${VERSION} (43 MB, only this once)…`);
  await mkdir(dirname(jars), { recursive: true });
  const work = await mkdtemp(`${jars}-part-`);
  const tidy = () => rmSync(work, { recursive: true, force: true });
  process.once('exit', tidy);
  let files = 0;
  let firstError: string | undefined;
  const ticking = setInterval(
    () => progress(`Downloading Apache Kafka: ${counted(files, 'file')} so far…`),
    PROGRESS_MS,
  );
  try {
    await writeFile(join(work, 'pom.xml'), POM);
    const maven = spawn('mvn', ['--batch-mode', COPY_JARS, '-DoutputDirectory=jars'], {
      cwd: work,
      signal,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    createInterface(maven.stdout).on('line', (line) => {
      if (line.includes('Downloaded from')) files++;
      firstError ??= /\[ERROR\] (.+?)(?: -> |$)/.exec(line)?.[1];
    });
    const [code] = await once(maven, 'close');
    if (code !== 0) {
      const fix = 'Check the network and ~/.m2/settings.xml, or start with --log embedded.';
      throw new InputError(`Maven could not download Kafka (${firstError ?? `exit ${code}`}). ${fix}`);
    }
    // The folder appears whole or not at all, and another start may have been quicker.
    await rename(join(work, 'jars'), jars).catch((error) => existsSync(jars) || Promise.reject(error));
  } finally {
    clearInterval(ticking);
    process.off('exit', tidy);
    tidy();
  }
}
