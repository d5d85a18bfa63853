import { digest } from './auth/secrets';
import { HttpError } from './http/errors';

/** A hash of what a page was shown, for optimistic locking. The page sends it back as `seen` with its change. */
export const versionOf = (shown: unknown) => digest(JSON.stringify(shown)).slice(0, 16);

/** Refuses a change that was made to something older. A change that names no version is always taken. */
export function checkSeen(seen: string | undefined, version: string, refusal: string) {
  if (seen !== undefined && seen !== version) throw new HttpError(409, refusal);
}
