import type { Json } from '../../core/json';
import { InputError } from '../../core/problem';
import type { Call } from './cell';

export const TIME_LIMIT_MS = 3000;
export const MEMORY_LIMIT_BYTES = 256 * 2 ** 20;
export const MOST_OUTPUT_CHARACTERS = 20_000;

export const TOO_SLOW = `Stopped after ${TIME_LIMIT_MS / 1000} s. Is there a loop that never ends?`;
export const TOO_BIG = `Stopped at ${MEMORY_LIMIT_BYTES / 2 ** 20} MB of memory. Is there a list that never stops growing?`;

/** Run `code` from the top, then call its function `name` once for each of `calls`. */
export interface Job {
  code: string;
  name: string;
  calls: readonly Call[];
  /** What the code sees as `topic`. */
  topic?: readonly Json[];
}

export interface Failure {
  message: string;
  /** From 1. */
  line?: number;
}

export interface Returned {
  value: Json;
  /** What was printed during this call. */
  output: string;
  failure?: Failure;
}

/** What a job did. It is the same in both languages. */
export interface Outcome {
  /** What was printed before the first call. */
  output: string;
  /** One for each call, up to and with the first that fails. */
  returned: Returned[];
  /** Why no call was made. */
  failure?: Failure;
}

export type Run = (job: Job) => Promise<Outcome>;

export const failed = (message: string, line?: number): Outcome => ({
  output: '',
  returned: [],
  failure: { message, line },
});

export const failureOf = ({ failure, returned }: Outcome) => failure ?? returned.at(-1)?.failure;

export class CodeError extends InputError {
  readonly line: number | undefined;

  constructor({ message, line }: Failure) {
    super(message);
    this.line = line;
  }
}

/** What each call returned. Throws a CodeError if one failed. */
export function valuesOf(outcome: Outcome): Json[] {
  const failure = failureOf(outcome);
  if (failure) throw new CodeError(failure);
  return outcome.returned.map(({ value }) => value);
}

/** Everything that a language's harness needs, as it crosses into the interpreter. */
export const harnessInput = ({ code, name, calls, topic = [] }: Job) =>
  JSON.stringify({ code, name, calls, topic, mostOutput: MOST_OUTPUT_CHARACTERS, TOO_SLOW, TOO_BIG });
