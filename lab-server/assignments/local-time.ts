import { TZDate } from '@date-fns/tz';
import { InputError } from '../../src/core/problem';
import { quoted } from '../../src/core/schema';

/** An instant as the zone's clocks show it, to the minute unless it has seconds. */
export const localText = (ms: number | null, timeZone: string) =>
  ms === null ? null : new TZDate(ms, timeZone).toISOString().slice(0, 19).replace(/:00$/, '');

/** Reads a time on a zone's clocks. One that they show twice, as summer time ends, is the later. */
export function readLocal(text: string | null, timeZone: string): number | null {
  if (!text) return null;
  const [, ...parts] = /^(2\d{3})-(\d\d)-(\d\d)T(\d\d):(\d\d)(?::(\d\d))?$/.exec(text) ?? [];
  if (parts.length === 0)
    throw new InputError(`${quoted(text)} is not a date and time. Write one as 2027-03-14T23:59.`);
  const [year, month, day, hour, minute, second] = parts.map((part) => Number(part ?? 0));
  const guessMs = +new TZDate(year, month - 1, day, hour, minute, second, timeZone);
  const found = [guessMs + 3_600_000, guessMs].find((ms) =>
    [text, text.replace(/:00$/, '')].includes(localText(ms, timeZone)!),
  );
  if (found !== undefined) return found;
  throw new InputError(
    `The clocks in ${timeZone} never show ${text.replace('T', ' ')}. Choose another time.`,
  );
}
