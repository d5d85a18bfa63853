import { InputError } from '../../src/core/problem';
import { fileWorkers, LimitExceeded } from '../workers/pool';

export const tooCostly = (limit: string) =>
  `This needs more than ${limit}, the most that a lesson may use. Look for a very long range or a very large scenario.`;

/** Compiles an author's folder in a worker. A lesson that goes past a limit has a fault, and the rest are compiled. */
export async function compileLessons(folder: string, packageDir: string) {
  const refusals: Record<string, string> = {};
  for (;;) {
    try {
      return await fileWorkers.run('compileFolder', { folder, packageDir, refusals });
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      if (!error.part)
        throw new InputError(
          `Reading ${folder} needs more than ${error.limit}. Name the lessons' own folder.`,
        );
      refusals[error.part] = tooCostly(error.limit);
    }
  }
}
