export type Path = readonly (string | number)[];

/** One thing wrong with an input: where it is, and what to do about it. */
export interface Problem {
  path: Path;
  message: string;
}

/** `['events', 3, 'time']` as `events[3].time`. */
export const pathText = (path: Path) =>
  path.map((part, index) => (typeof part === 'number' ? `[${part}]` : index ? `.${part}` : part)).join('');

export const problemText = ({ path, message }: Problem) =>
  path.length > 0 ? `${pathText(path)}: ${message}` : message;

/** A fault in what the user gave us. Its message is fit to show as it stands, with no stack. */
export class InputError extends Error {
  override name = 'InputError';
}

const MOST_PROBLEMS = 10;

export class ScenarioError extends InputError {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const first = problems.slice(0, MOST_PROBLEMS);
    super(first.map(problemText).join('\n'));
    this.problems = first;
  }
}

export function refuse(path: Path, message: string): never {
  throw new ScenarioError([{ path, message }]);
}
