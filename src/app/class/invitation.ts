import { api } from '../../client/api';
import { session } from '../../client/session.svelte';
import type { Named } from '../../protocol/classes';

export interface Invitation extends Named {
  code: string;
  joining: boolean;
}

/** Learns who is signed in and, for a link with a class code in it, which class that is. */
export async function arrive(code?: string): Promise<{ invited?: Invitation; problem?: string }> {
  const asking =
    code &&
    api<Invitation>('POST', 'join/class', { code }).then(
      (found) => ({ invited: { ...found, code } }),
      ({ message }: Error) => ({ problem: message }),
    );
  await session.load();
  return asking || {};
}
