import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

const WARM_SOCKETS = 8;

/** The loopback server on which hops call each other. Only it makes their addresses; a scenario has no say. */
export class HopServer {
  readonly #listeners = new Map<string, RequestListener>();
  readonly #server = createServer((request, response) => {
    const listener = this.#listeners.get(request.url!);
    this.#listeners.delete(request.url!);
    if (listener) listener(request, response);
    else response.writeHead(404).end();
  });

  static async open() {
    const hopServer = new HopServer();
    await once(hopServer.#server.listen(0, '127.0.0.1'), 'listening');
    // Loading the HTTP client and opening its first sockets would otherwise be counted against a hop.
    const warmUp = async () =>
      (await fetch(hopServer.oneTimeUrl((_, response) => response.end('{}')).url)).json();
    await Promise.all(Array.from({ length: WARM_SOCKETS }, warmUp));
    return hopServer;
  }

  /** An address that answers once. `drop` is true if nobody had called it. */
  oneTimeUrl(listener: RequestListener) {
    const path = `/${randomUUID()}`;
    this.#listeners.set(path, listener);
    const { port } = this.#server.address() as AddressInfo;
    return { url: `http://127.0.0.1:${port}${path}`, drop: () => this.#listeners.delete(path) };
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
