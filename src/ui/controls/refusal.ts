import type { Problem } from '../../core/problem';
import { capitalised } from '../../core/words';

/** What a control's `onchange` returns: why the value was refused, if it was. */
export type Refusal = Problem | string | undefined | void;

export const refusalText = (refusal: Refusal) =>
  refusal ? capitalised(typeof refusal === 'string' ? refusal : refusal.message) : undefined;
