import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { jarsFolder } from './download';

const LEAST_JAVA = 17;

export const javaProgram = () => (process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin/java') : 'java');

const versionText = (program: string) =>
  promisify(execFile)(program, ['-version']).then(
    ({ stdout, stderr }) => stdout + stderr,
    () => '',
  );

function installCommand() {
  if (process.platform === 'darwin') return 'brew install --cask temurin && brew install maven';
  if (existsSync('/etc/alpine-release')) return 'sudo apk add openjdk21-jre-headless maven';
  if (existsSync('/etc/arch-release')) return 'sudo pacman -S jdk-openjdk maven';
  if (existsSync('/etc/redhat-release')) return 'sudo dnf install java-21-openjdk-headless maven';
  return 'sudo apt install default-jre-headless maven';
}

/** Why this machine cannot run a broker and what mends that, or nothing if it can. */
export async function whyNoBroker(): Promise<string | undefined> {
  // There, deleting a topic crashes the broker (KAFKA-1194).
  if (process.platform === 'win32')
    return 'Kafka is not safe on Windows: run Tidemark in WSL, or set KAFKA_BROKERS';
  const java = Number(/version "(?:1\.)?(\d+)/.exec(await versionText(javaProgram()))?.[1] ?? 0);
  const install = `install it with: ${installCommand()}`;
  if (java < LEAST_JAVA) {
    const found = java ? `this is Java ${java}` : `there is no ${javaProgram()}`;
    return `Kafka needs Java ${LEAST_JAVA} or later and ${found}; ${install}`;
  }
  if (existsSync(jarsFolder()) || (await versionText('mvn'))) return undefined;
  return `Kafka is downloaded with Maven, which is missing; ${install}`;
}
