import { STUDENT_KEY } from './link';

/** JSON in localStorage, or in memory where the browser withholds that or it is full. */
export function stored<Value>(key: string) {
  let unsaved: { value: Value | undefined } | undefined;
  return {
    get(): Value | undefined {
      try {
        return unsaved ? unsaved.value : (JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined);
      } catch {
        return undefined;
      }
    },
    /** Whether it will outlast this page. */
    set(value: Value | undefined) {
      try {
        if (value === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = { value };
      }
      return !unsaved;
    },
  };
}

/** The student whose progress this browser holds, and the server's revision of it when last they agreed. */
export const lastStudent = stored<{ id: string; revision: number }>(STUDENT_KEY);
