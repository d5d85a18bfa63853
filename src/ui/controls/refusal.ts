import { problemSentence, type Problem } from '../../core/problem';
import { capitalised } from '../../core/words';

/** What a control's `onchange` returns: why the value was refused, if it was. A string is shown as it stands. */
export type Refusal = Problem | string | undefined | void;

/** A refusal in whole sentences, which name the control by its `label`. */
export function refusalText(refusal: Refusal, label?: string): string | undefined {
  if (!refusal) return undefined;
  return typeof refusal === 'string' ? capitalised(refusal) : problemSentence(refusal, label);
}
