import type { Language } from '../../lesson/cells/cell';

const KEY = 'tidemark.language.1';

/** The language that a new cell opens in: the one last chosen in any cell. */
export const favourite = {
  get(): Language {
    try {
      return localStorage.getItem(KEY) === 'python' ? 'python' : 'typescript';
    } catch {
      return 'typescript';
    }
  },
  set(language: Language) {
    try {
      localStorage.setItem(KEY, language);
    } catch {
      // The browser withholds storage: the choice holds for this cell alone.
    }
  },
};
