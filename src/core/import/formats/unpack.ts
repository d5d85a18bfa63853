import { InputError } from '../../problem';
import { LIMITS } from '../limits';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A browser unpacks all of a piece at once, into up to a thousand times as much. */
const PIECE_BYTES = 1 << 14;
/** Up to this unpacked size, the compression ratio is not checked. */
const HARMLESS_BYTES = 100e6;

/** The first bytes as characters, and the chunks, of which none is used up. */
export async function peeked(chunks: Chunks) {
  const rest = (async function* () {
    yield* chunks;
  })();
  const { value: first = new Uint8Array() } = await rest.next();
  async function* all() {
    yield first;
    yield* rest;
  }
  return { start: String.fromCharCode(...first.subarray(0, 16)), chunks: all() };
}

export async function* gunzipped(chunks: AsyncIterable<Uint8Array>) {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let [packed, unpacked] = [0, 0];
  const feed = async () => {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        const piece = new Uint8Array(chunk.subarray(at, at + PIECE_BYTES));
        packed += piece.length;
        await writer.write(piece);
      }
    }
    await writer.close();
  };
  // Every failure reaches the reader below, which reports it.
  feed()
    .catch((error: unknown) => writer.abort(error))
    .catch(() => {});
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(() => {
        throw new InputError(
          'The gzip file is damaged, cut short, or several joined into one. Copy it again, or unpack it first.',
        );
      });
      if (done) return;
      if ((unpacked += value.length) > Math.max(HARMLESS_BYTES, LIMITS.packing * packed))
        throw new InputError(
          `The file unpacks to over ${LIMITS.packing} times its size, which is the limit. If it really holds events, unpack it first.`,
        );
      yield value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
