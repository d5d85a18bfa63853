/** What a broker prints when the machine fails it. Each sets off other errors, which would mislead. */
const SHORTAGES: [RegExp, string][] = [
  [/No space left on device|Disk quota exceeded|File too large|ENOSPC/, "the server's disk is full"],
  [/Too many open files/, 'it may open no more files'],
  [/OutOfMemoryError|Could not reserve enough space/, 'it ran out of memory'],
];

export const [[, FULL_DISK]] = SHORTAGES;

export const shortageIn = (output: string) => SHORTAGES.find(([sign]) => sign.test(output))?.[1];

/** Why a broker ended, from what it printed: a shortage, or else the root of its first error. */
export function causeIn(output: string) {
  const [firstError] = output
    .slice(Math.max(0, output.search(/^(\[.*\] ERROR|Exception in)/m)))
    .split(/\n(?=\[.*\] (?:ERROR|WARN))/)
    .filter((entry) => !/^\[.*\] WARN/.test(entry) && /Exception|Error/.test(entry));
  const thrown = firstError?.match(/\b[A-Z]\w*(?:Exception|Error): .*/g);
  return shortageIn(output) ?? thrown?.at(-1)?.slice(0, 200);
}
