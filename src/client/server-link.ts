import { labPath, NO_SUCH_LAB, TOO_MANY_PAGES } from '../protocol/lab-address';
import type { LinkEvents } from './link';

const KEY = 'tidemark.lab.v1';
/** The server speaks at least every 15 s, so a longer silence is a dead network. */
const SILENCE_MS = 40_000;
const UNREACHABLE = 'The lab server cannot be reached.';
const WHY: Record<string, string> = {
  crowded: 'Your lab is open in too many tabs: close one.',
  gone: 'The server no longer has your lab, so a new one is being made.',
  moved: 'Your lab is being opened.',
};

/** Stands in for localStorage where a browser withholds it, as in some frames. */
let unsaved: string | null = null;
let reopen = () => {};

function savedSecret() {
  try {
    return localStorage.getItem(KEY) ?? unsaved;
  } catch {
    return unsaved;
  }
}

function saveSecret(secret: string) {
  try {
    localStorage.setItem(KEY, secret);
  } catch {
    unsaved = secret;
  }
}

/** Tells this browser's lab from others that it has had, without giving its secret away. Empty if it has none. */
export const labTag = () => savedSecret()?.slice(0, 8) ?? '';

/** Moves this browser to the lab at this address, as when a student signs in. */
export function useLab(url: string) {
  saveSecret(url.slice(url.lastIndexOf('/') + 1));
  reopen();
}

/** Leaves the lab behind, as when a student signs out of a shared computer. The page must then be loaded afresh. */
export const leaveLab = () => saveSecret('');

/** Resolves with the reason for which the socket ended. */
function talk(secret: string, events: LinkEvents) {
  const url = new URL(labPath(secret), document.baseURI).href;
  const socket = new WebSocket(`${url.replace('http', 'ws')}/live`);
  return new Promise<'gone' | 'moved' | 'lost' | 'unreachable' | 'crowded'>((resolve) => {
    let silence: ReturnType<typeof setTimeout>;
    let heard = false;
    const end = (reason: Parameters<typeof resolve>[0]) => {
      clearTimeout(silence);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve(reason);
    };
    const expectMore = () => {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS, 'lost');
    };
    expectMore();
    reopen = () => savedSecret() !== secret && end('moved');
    socket.onclose = ({ code }) =>
      end(
        code === NO_SUCH_LAB ? 'gone' : code === TOO_MANY_PAGES ? 'crowded' : heard ? 'lost' : 'unreachable',
      );
    socket.onmessage = ({ data }) => {
      expectMore();
      if (!heard) {
        heard = true;
        events.opened({
          url,
          post: (message) => socket.send(JSON.stringify(message)),
          request: (path, init) =>
            fetch(url + path, init).catch((error: Error) => {
              throw init?.signal?.aborted ? error : new Error(UNREACHABLE);
            }),
        });
      }
      events.received(JSON.parse(data));
    };
  });
}

/**
 * Keeps a socket open to this browser's lab, making a guest lab if it has none.
 * If the server admits no guest, `standIn` serves until `useLab` is called, and returns how to stop it.
 */
export async function keepServerLink(events: LinkEvents, standIn: () => Promise<() => void>) {
  addEventListener('storage', ({ key }) => key === KEY && reopen());
  let gone: string | null = null;
  const hasLab = () => ![null, '', gone].includes(savedSecret());

  for (let failures = 0; ; failures++) {
    if (!hasLab()) {
      const response = await fetch(new URL('api/labs', document.baseURI), { method: 'POST' }).catch(() => {});
      const made = await response?.json().catch(() => {});
      // Another tab may have made one meanwhile.
      if (response?.ok && made && !hasLab()) useLab(made.url);
      if (response?.status === 403 && !hasLab()) {
        const moved = new Promise<void>((resolve) => (reopen = resolve));
        const stop = await standIn();
        await moved;
        stop();
      }
    }
    const secret = savedSecret();
    const ending = secret && hasLab() ? await talk(secret, events) : 'unreachable';
    if (ending === 'gone') gone = secret;
    if (ending === 'lost' || ending === 'moved') failures = 0;
    events.lost(WHY[ending] ?? UNREACHABLE);
    // The jitter keeps a class from coming back all at once.
    const waitMs = ending === 'moved' ? 0 : Math.min(200 * 2 ** failures, 2000) * (0.5 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}
