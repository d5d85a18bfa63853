import type { Path, Problem } from '../../core/problem';
import { capitalised } from '../../core/words';

/** What a control's `onchange` returns: why the value was refused, if it was. A string is shown as it stands. */
export type Refusal = Problem | string | undefined | void;

/** A message that starts with one of these goes on from the name of its field. */
const VERB = /^(must|cannot|can|is|are|needs|has|have|does|takes|names|repeats|applies|goes|comes|would)\b/;

/** `['events', 1, 'arrivalTime']` as `the arrival time of event 2`. */
function fieldWords(path: Path): string {
  const words = (key: string | number) =>
    String(key).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return path
    .flatMap((key, place) => {
      const next = path[place + 1];
      if (typeof key === 'number') return [];
      return typeof next === 'number' ? `${words(key).replace(/s$/, '')} ${next + 1}` : `the ${words(key)}`;
    })
    .slice(-2)
    .reverse()
    .join(' of ');
}

/** A refusal in whole sentences. It names the control by its `label`, or else the field in plain words. */
export function refusalText(refusal: Refusal, label?: string): string | undefined {
  if (!refusal) return undefined;
  if (typeof refusal === 'string') return capitalised(refusal);
  const { path, message } = refusal;
  const subject = label ? `“${label}”` : capitalised(fieldWords(path));
  if (subject && VERB.test(message)) return `${subject} ${message}`;
  return label ? `${subject} cannot take that value. ${capitalised(message)}` : capitalised(message);
}
