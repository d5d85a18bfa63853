import { stored } from '../../client/stored';

/** The student who has said, on this browser, that their personal code is noted down. */
export const notedBy = stored<string>('tidemark.code-noted.v1');
