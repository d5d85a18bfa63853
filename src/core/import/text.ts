import { decoderFor } from '../decoder';
import { InputError } from '../problem';
import { LIMITS } from './limits';

const SIGNATURES: [start: string, what: string, fix: string][] = [
  ['PK\x03\x04', 'a zip archive or an Excel workbook', 'Unpack it, or save the sheet as CSV.'],
  ['\xd0\xcf\x11\xe0', 'an old Excel workbook', 'Save the sheet as CSV.'],
  ['\x1f\x8b', 'compressed with gzip', 'Unpack it first.'],
  ['\x28\xb5\x2f\xfd', 'compressed with zstd', 'Unpack it first.'],
  ['PAR1', 'Parquet', 'Export it as CSV or JSON Lines.'],
  ['Obj\x01', 'Avro', 'Export it as JSON Lines.'],
  ['SQLite format', 'an SQLite database', 'Export a table as CSV.'],
  ['%PDF', 'a PDF', 'Export the data as CSV or JSON.'],
];

/** Records are read faster, and in less memory, from pieces that fit the processor's cache. */
const PIECE_BYTES = 1 << 16;

export function refuseOversized(bytes: number) {
  if (bytes <= LIMITS.fileBytes) return;
  throw new InputError(
    `The file is too large: the limit is ${LIMITS.fileBytes / 1e9} GB. Use a shorter sample.`,
  );
}

function refuseKnownBinary(first: Uint8Array) {
  const start = String.fromCharCode(...first.subarray(0, 16));
  const [, what, fix] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (what) throw new InputError(`The file is binary, not text: it is ${what}. ${fix}`);
}

/** The text of a file, piece by piece, with `\n` for every kind of line end. */
export async function* textOf(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  let decoder: TextDecoder | undefined;
  let [bytes, endedInReturn] = [0, false];
  for await (const chunk of chunks) {
    refuseOversized((bytes += chunk.length));
    if (!decoder) refuseKnownBinary(chunk);
    decoder ??= decoderFor(chunk);
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const text = decoder.decode(chunk.subarray(at, at + PIECE_BYTES), { stream: true });
      const fresh = endedInReturn && text[0] === '\n' ? text.slice(1) : text;
      if (text) endedInReturn = text.endsWith('\r');
      yield fresh.includes('\r') ? fresh.replace(/\r\r\n|\r\n?/g, '\n') : fresh;
    }
  }
}
