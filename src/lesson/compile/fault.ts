import { InputError } from '../../core/problem';

export interface Fault {
  file: string;
  /** From 1. */
  line: number;
  message: string;
}

export const faultText = ({ file, line, message }: Fault) => `${file}:${line}: ${message}`;

export class LineError extends InputError {
  readonly line: number;
  /** Set when the fault is not in the file being read. */
  readonly file: string | undefined;

  constructor(line: number, message: string, file?: string) {
    super(message);
    this.line = line;
    this.file = file;
  }
}

/** Runs some work and pins any mistake of the author's to a line, unless it has one already. */
export function atLine<Result>(line: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError && !(error instanceof LineError))
      throw new LineError(line, error.message);
    throw error;
  }
}

export function faultOf(file: string, error: unknown): Fault {
  if (!(error instanceof InputError)) throw error;
  const { message } = error;
  return error instanceof LineError
    ? { file: error.file ?? file, line: error.line, message }
    : { file, line: 1, message };
}

/** Runs some work, and notes a mistake of the author's instead of stopping at it. */
export function noting<Result>(faults: Fault[], file: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    faults.push(faultOf(file, error));
    return undefined;
  }
}
