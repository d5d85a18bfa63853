import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { prefixesIn } from '../topic-names';

/** Longer than a lab's prefix, which may be cut between two packets. */
const OVERLAP = 32;

/**
 * The port at which other clients reach the server's own broker. It passes every byte on unchanged, and notes
 * which labs a connection names: a Kafka client must name a topic before it can read or write it.
 */
export class BrokerProxy {
  /** Each open connection, with the labs that it has named. */
  readonly #clients = new Map<Socket, Set<string>>();
  readonly #leftMs = new Map<string, number>();
  readonly #server = createServer({ noDelay: true }, (client) => void this.#pass(client));

  /** `admit` is awaited before a request that names a lab goes on. If it rejects, the connection is closed. */
  constructor(
    private readonly brokerPort: () => number,
    private readonly admit: (prefix: string) => Promise<void>,
  ) {}

  /** Undefined until it is open. */
  get port() {
    return (this.#server.address() as AddressInfo | null)?.port;
  }

  async open(port: number) {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
  }

  close() {
    this.#server.close();
    for (const client of this.#clients.keys()) client.destroy();
  }

  /** When a client that had named the lab was last connected: Infinity while one is. */
  visitedMs(prefix: string) {
    for (const named of this.#clients.values()) if (named.has(prefix)) return Infinity;
    return this.#leftMs.get(prefix) ?? -Infinity;
  }

  async #pass(client: Socket) {
    const named = new Set<string>();
    this.#clients.set(client, named);
    const broker = connect({ host: '127.0.0.1', port: this.brokerPort(), noDelay: true });
    const { admit } = this;
    async function* watch(requests: AsyncIterable<Buffer>) {
      let text = '';
      for await (const packet of requests) {
        text = text.slice(-OVERLAP) + packet.toString('latin1');
        const prefixes = [...prefixesIn(text)];
        for (const prefix of prefixes) named.add(prefix);
        await Promise.all(prefixes.map(admit));
        yield packet;
      }
    }
    // Either end may hang up at any time.
    await Promise.allSettled([pipeline(client, watch, broker), pipeline(broker, client)]);
    for (const socket of [client, broker]) socket.destroy();
    this.#clients.delete(client);
    for (const prefix of named) this.#leftMs.set(prefix, performance.now());
  }
}
