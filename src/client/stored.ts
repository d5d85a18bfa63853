import { STUDENT_KEY } from './link';

/** JSON in the browser's storage, or in memory where that is withheld or full. A tab has its own `sessionStorage`. */
export function stored<Value>(key: string, area: 'localStorage' | 'sessionStorage' = 'localStorage') {
  let unsaved: { value: Value | undefined } | undefined;
  return {
    get(): Value | undefined {
      try {
        return unsaved ? unsaved.value : (JSON.parse(window[area].getItem(key) ?? 'null') ?? undefined);
      } catch {
        return undefined;
      }
    },
    /** Whether it will outlast this page. */
    set(value: Value | undefined) {
      try {
        if (value === undefined) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = { value };
      }
      return !unsaved;
    },
  };
}

let hasAsked = false;

/** Asks the browser not to clear the site's data by itself. Firefox asks its user, so call it only after real work. */
export function askForLastingStorage() {
  // Only https and localhost have `storage`.
  if (!hasAsked) navigator.storage?.persist().catch(() => undefined);
  hasAsked = true;
}

/** The student whose progress this browser holds, and the server's revision of it when last they agreed. */
export const lastStudent = stored<{ id: string; revision: number }>(STUDENT_KEY);
