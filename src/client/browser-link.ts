import { answer } from '../protocol/kafka-ui/routes';
import { Lab } from '../protocol/lab';
import { Session } from '../protocol/session';
import { BrowserLog } from './browser-log';
import type { LinkEvents } from './link';

const NO_SERVER = 'This needs the lab server, and this copy of the site has none.';

/** Runs a lab inside this page, until the returned function is called. */
export function openBrowserLink(events: LinkEvents): () => void {
  const lab = new Lab(new BrowserLog());
  const session = new Session(lab, events.received);
  events.opened({
    // Copied as a socket would, since IndexedDB cannot store Svelte's proxies.
    post: (message) => void session.receive(JSON.parse(JSON.stringify(message))),
    async request(url, init) {
      if (url.startsWith('/api/hops'))
        return new Response(`${JSON.stringify({ message: NO_SERVER })}\n`, { status: 501 });
      const method = init?.method?.toUpperCase() ?? 'GET';
      const idempotencyKey = new Headers(init?.headers).get('idempotency-key') ?? undefined;
      const reply = await answer(lab, {
        method,
        url,
        idempotencyKey,
        body: await new Response(init?.body).text(),
      });
      const { body } = reply;
      const signal = init?.signal ?? undefined;
      return new Response(
        typeof body === 'string' ? body : body.pipeThrough(new TransformStream(), { signal }),
        reply,
      );
    },
  });
  events.received({ type: 'status', log: 'browser' });
  return () => session.close();
}
