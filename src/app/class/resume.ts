import { hasServer } from '../../client/link';
import { lastStudent } from '../../client/stored';

const RETRY_MS = 10_000;

/** On any page, a student's progress and waiting answers go on reaching the server. A guest loads none of that. */
export function resumeClass() {
  if (!hasServer() || !lastStudent.get()) return;
  import('../../client/session.svelte')
    .then(({ session }) => session.load())
    .catch(() => setTimeout(resumeClass, RETRY_MS));
}
