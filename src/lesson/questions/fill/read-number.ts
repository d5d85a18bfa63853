import { readDuration } from '../../../core/time';

/** Reads a number as people type it: `2,940`, `2,5`, `−3`, `58 s`, or `2.94s` where milliseconds are asked. */
export function readNumber(typed: string, unit = ''): number | undefined {
  const text = typed
    .toLowerCase()
    .replace('−', '-')
    .replace(/\s/g, '')
    .replace(/^-?[1-9]\d{0,2}(,\d{3})+(?!\d)/, (grouped) => grouped.replaceAll(',', ''))
    .replace(',', '.');
  const [, digits, suffix] = /^([-+]?(?:\d+\.?\d*|\.\d+))(.*)$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  if (suffix === '' || suffix === unit.toLowerCase().replace(/\s/g, '')) return Number(digits);
  const [ms, unitMs] = [text, `1${unit}`].map((time) =>
    readDuration(time.replace(/(?<=m)in|(?<=s)ec(onds?)?/, '')),
  );
  return ms === undefined || !unitMs ? undefined : ms / unitMs;
}
