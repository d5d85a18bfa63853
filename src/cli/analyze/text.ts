import type { Advice } from '../../core/advisor/advise';
import {
  delayTables,
  groundsOf,
  headlineOf,
  rolesTable,
  settingsText,
  summaryOf,
  unreadableTable,
  waitsTable,
  windowsTable,
} from '../../core/advisor/wording';
import type { Chain } from '../../core/import/chain';
import type { Finding, Table } from '../../core/kind';
import { millis } from '../../core/time';
import { counted } from '../../core/words';
import { findingText } from '../review/review';
import { printable, tableText } from '../table';

const MOST_ROWS = 20;

const block = (title: string, lines: string[]) =>
  [title, ...lines.map((line) => `  ${line}`)].map(printable).join('\n');
const reviewText = (findings: Finding[]) =>
  [`Reviewer: ${counted(findings.length, 'fault')}`, ...findings.map(findingText)].join('\n');

export function adviceText(advice: Advice, name: string): string {
  const { reading, code } = advice;
  return [
    block(`${name}: ${summaryOf(advice)}`, reading.notes),
    tableText(rolesTable(reading)),
    ...(reading.unreadable.count ? [tableText(unreadableTable(reading, MOST_ROWS))] : []),
    block(headlineOf(advice), groundsOf(advice)),
    ...[waitsTable(advice), ...delayTables(advice), windowsTable(advice, MOST_ROWS)].map(tableText),
    reviewText(advice.findings),
    block('Settings', [settingsText(advice)]),
    ...code.map((one) => block(one.title, one.code.split('\n'))),
    'For more: --html FILE (the plots), --contract FILE, --scenario FILE (for the labs), --json (every window).',
  ].join('\n\n');
}

export const chainText = ({ scenario, durationMs, notes }: Chain, tables: Table[]) =>
  [
    block(
      `${scenario.title}: ${millis(durationMs)} as recorded, run with a budget of ${scenario.budget}`,
      notes,
    ),
    ...tables.map(tableText),
    'Try another deadline with --budget 800ms, or save the chain for the budget lab with --scenario FILE.',
  ].join('\n\n');
