import type { Reading } from '../import/collector';
import { ROLES, type Role } from '../import/options';
import type { Table } from '../kind';
import { instant, readDuration, spoken } from '../time';
import { counted, percent } from '../words';
import type { Advice } from './advise';
import type { Spread } from './delays';

// The advice in words and tables, the same on the page, in the terminal and in the report.

export const share = (keep: number) => `${+(keep * 100).toFixed(6)}%`;
const number = (count: number) => count.toLocaleString('en');

export const headlineOf = ({ recommendation: { keep, waitMs } }: Advice) =>
  waitMs ? `To keep ${share(keep)}, wait ${spoken(waitMs)}.` : `To keep ${share(keep)}, no wait is needed.`;

/** The proof of the headline, then how far to trust it. */
export function groundsOf({ recommendation, sizeMs, delays, events: all }: Advice): string[] {
  const { keep, waitMs, kept, dropped, events, verified, setAside, keptWithThem = 0 } = recommendation;
  const { p999Ms, maxMs } = delays.overall;
  const [behindMs, behind] = keep > 0.999 ? [maxMs, 'no event'] : [p999Ms, 'at most 0.1% of events'];
  return [
    `${verified ? 'Verified by a run' : 'Not met in a run'}: with ${spoken(sizeMs)} windows that close ${spoken(waitMs)} after their end, ${number(kept)} of ${counted(events, 'event')} were counted and ${number(dropped)} dropped.`,
    setAside &&
      `That leaves out ${counted(setAside, 'event')} from a clock far ahead. With such events let in, the same wait keeps ${percent(keptWithThem / all)}.`,
    behindMs > waitMs &&
      `The wait fits where these events fell in their windows. Wherever the edges fall, ${spoken(behindMs)} is enough: ${behind} came further behind than that.`,
    keep < 1 &&
      events * (1 - keep) < 0.999 &&
      `${counted(events, 'event is', 'events are')} too few to measure ${share(keep)}: bring ${number(Math.round(10 / (1 - keep)))} or more.`,
  ].filter((sentence) => typeof sentence === 'string');
}

export function summaryOf({ events, keys, partitions, reading }: Advice) {
  const parts = [
    counted(events, 'event'),
    keys && counted(keys, 'key'),
    reading.roles.partition && counted(partitions, 'partition'),
  ];
  return `${parts.filter(Boolean).join(', ')}, read as ${reading.format}`;
}

const SPREAD_COLUMNS = ['p50', 'p90', 'p99', 'p99.9', 'Longest'];
const cellsOf = ({ p50Ms, p90Ms, p99Ms, p999Ms, maxMs }: Spread) =>
  [p50Ms, p90Ms, p99Ms, p999Ms, maxMs].map(spoken);

export const rolesTable = ({ roles, preview }: Reading): Table => ({
  title: 'Fields',
  columns: ['Taken as', 'Field', 'First value'],
  rows: (Object.keys(ROLES) as Role[]).map((role) => [
    ROLES[role],
    roles[role] ?? 'none',
    preview[0].cells[role] ?? '',
  ]),
});

export const unreadableTable = ({ unreadable: { count, rows } }: Reading, most = rows.length): Table => ({
  title: `${counted(count, 'unreadable row')}, left out`,
  columns: ['Line', 'Why'],
  rows: rows.slice(0, most).map(({ line, why }) => [line, why]),
  note: count > most ? `These are the first ${number(most)}.` : undefined,
});

export const waitsTable = ({ waits }: Advice): Table => ({
  title: 'Completeness against waiting',
  columns: ['To keep', 'Wait'],
  rows: waits.map(({ keep, waitMs }) => [share(keep), spoken(waitMs)]),
});

export function delayTables({ delays, keys }: Advice): Table[] {
  const { overall, transit, gaps, byPartition, byKey, stragglers } = delays;
  const groups = (title: string, noun: string, all: typeof byKey, note: string): Table => ({
    title,
    columns: [noun, 'Events', 'Out of order', ...SPREAD_COLUMNS],
    rows: all.map((one) => [one.name || '(none)', number(one.count), number(one.above), ...cellsOf(one)]),
    note,
  });
  const hasLabels = stragglers.some(({ label }) => label);
  return [
    {
      title: 'Delay',
      columns: ['Measure', ...SPREAD_COLUMNS],
      rows: [
        ['Behind the newest before it', ...cellsOf(overall)],
        ...(transit ? [['From event to arrival', ...cellsOf(transit)]] : []),
      ],
      note: `${number(overall.above)} of ${counted(overall.count, 'event')} came out of order (${percent(overall.above / overall.count)}). A delay that all events share needs no waiting.`,
    },
    {
      title: 'Gaps between a key’s events',
      columns: ['Gaps', ...SPREAD_COLUMNS],
      rows: gaps?.count ? [[number(gaps.count), ...cellsOf(gaps)]] : [],
      note: `For sessions, a gap of ${spoken(gaps?.p99Ms ?? 0)} spans 99% of these pauses.`,
    },
    groups('Delay by partition', 'Partition', byPartition, 'Behind the newest of the same partition.'),
    groups(
      'Delay by key',
      'Key',
      byKey,
      `Behind the newest of any key.${keys > byKey.length ? ` These are the ${byKey.length} worst of ${number(keys)}.` : ''}`,
    ),
    {
      title: 'Furthest behind',
      columns: ['Line', ...(hasLabels ? ['Label'] : []), 'Key', 'Event time', 'Behind by'],
      rows: stragglers.map(({ line, label = '', key, timeMs, behindMs }) => [
        line,
        ...(hasLabels ? [label] : []),
        key,
        instant(timeMs),
        spoken(behindMs),
      ]),
    },
  ].filter(({ rows }) => rows.length);
}

export function windowsTable({ windows, sizeMs, reading }: Advice, most = windows.length): Table {
  const hasSums = windows[0].sum !== undefined;
  return {
    title: `Windows of ${spoken(sizeMs)}`,
    columns: ['Start (UTC)', 'Events', ...(hasSums ? [`Sum of ${reading.roles.value}`] : [])],
    rows: windows
      .slice(0, most)
      .map(({ startMs, count, sum }) => [instant(startMs), count, ...(hasSums ? [sum!] : [])]),
    note: `Over all keys, with nothing dropped.${windows.length > most ? ` These are the first ${number(most)} of ${number(windows.length)}.` : ''}`,
  };
}

export function settingsText({ settings: { maxDelay, allowedLateness, idleTimeout } }: Advice) {
  const said = (duration = '0s') => spoken(readDuration(duration)!);
  const idle = idleTimeout ? `, an idle timeout of ${said(idleTimeout)}` : '';
  return `A maxDelay of ${said(maxDelay)}, an allowed lateness of ${said(allowedLateness)}${idle}, and a side output for what is later still.`;
}
