/** A decoder for a file that starts with these bytes: UTF-8, unless a byte-order mark says UTF-16. */
export const decoderFor = ([first, second]: Uint8Array, options?: { fatal: boolean }) =>
  new TextDecoder({ 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[256 * first + second], options);

export const textIn = (bytes: Uint8Array) => decoderFor(bytes).decode(bytes);

/** Whether what was decoded was never text. */
export function isBinary(text: string) {
  const start = text.slice(0, 4096);
  const odd = start.match(/[^\P{Cc}\t\n]|\ufffd/gu)?.length ?? 0;
  return odd > 4 && odd > start.length / 8;
}
