import { advise, scenarioOf, type Analysis } from '../../core/advisor/advise';
import type { Wish } from '../../core/advisor/recommend';
import type { Chain } from '../../core/import/traces/chain';
import type { Imported } from '../../core/import/events/collector';
import { Question, type ImportOptions } from '../../core/import/options';
import { readData } from '../../core/import/read';
import { refuseOversized } from '../../core/import/formats/text';
import { InputError } from '../../core/problem';
import type { SettingsJson, WindowsJson } from '../../core/windows/scenario/schema';

/** A worker reads one file and keeps its columns, so that other windows need no second reading. */
export type Job =
  | { file: File; options: ImportOptions; wish: Wish }
  | { wish: Wish }
  | { settings: SettingsJson; title: string };

export interface Trouble {
  message: string;
  question?: Pick<Question, 'option' | 'choices'>;
}

export type Answer =
  { advice: Analysis } | { chain: Chain } | { scenario: WindowsJson } | { trouble: Trouble };
export type Reply = Answer | { progress: number };

/** About how much of the whole time goes on reading. */
const READING_SHARE = 0.75;
const CHUNK_BYTES = 1 << 20;

let data: Imported;
const reply = (message: Reply) => postMessage(message);

async function* chunksOf(file: File) {
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    reply({ progress: (READING_SHARE * at) / file.size });
    yield new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
  }
}

async function answer(job: Job): Promise<Answer> {
  if ('settings' in job) return { scenario: scenarioOf(data, job.settings, job.title) };
  if ('file' in job) {
    refuseOversized(job.file.size);
    const read = await readData(chunksOf(job.file), job.options);
    if ('scenario' in read) return { chain: read };
    data = read;
  }
  const doneBefore = 'file' in job ? READING_SHARE : 0;
  for (const steps = advise(data, job.wish); ;) {
    const step = steps.next();
    if (step.done) return { advice: step.value };
    reply({ progress: doneBefore + (1 - doneBefore) * step.value });
  }
}

function troubleOf(error: Error): Trouble {
  const { message } = error;
  if (error instanceof Question)
    return { message, question: { option: error.option, choices: error.choices } };
  return {
    message:
      error instanceof InputError
        ? message
        : `It could not be read (${message}). Choose it again, or use a shorter sample.`,
  };
}

onmessage = async ({ data: job }: MessageEvent<Job>) =>
  reply(await answer(job).catch((error: Error) => ({ trouble: troubleOf(error) })));
