import { hasServer } from '../../client/link';

const RETRY_MS = 10_000;

/** On any page, a student's progress and waiting answers go on reaching the server. */
export function resumeClass() {
  if (!hasServer()) return;
  import('../../client/session.svelte')
    .then(({ session }) => session.load())
    .catch(() => setTimeout(resumeClass, RETRY_MS));
}
