/** A decoder for a file that starts with these bytes: UTF-8, unless a byte-order mark says UTF-16. */
export const decoderFor = ([first, second]: Uint8Array) =>
  new TextDecoder({ 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[256 * first + second]);

export const textIn = (bytes: Uint8Array) => decoderFor(bytes).decode(bytes);
