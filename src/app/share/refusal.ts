import { InputError, ScenarioError } from '../../core/problem';
import { refusalText } from '../../ui/controls/refusal';

/** Why a file, a link or kept work could not be opened, with fields named in words. Other errors are thrown on. */
export function whyRefused(error: unknown): string {
  if (!(error instanceof InputError)) throw error;
  if (!(error instanceof ScenarioError)) return error.message;
  return error.problems
    .map((problem) => {
      const text = refusalText(problem);
      const lacksPlace = problem.path.length > 0 && text === refusalText(problem.message);
      return lacksPlace ? `${refusalText({ ...problem, message: 'cannot be used.' })} ${text}` : text;
    })
    .join('\n');
}
