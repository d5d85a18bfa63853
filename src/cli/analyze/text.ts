import type { Advice, Analysis } from '../../core/advisor/advise';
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
import type { Finding } from '../../core/kind';
import { counted } from '../../core/words';
import { findingText } from '../review/review';
import { tableText } from '../table';
import { block } from './output';

const MOST_ROWS = 20;

const reviewText = (findings: Finding[]) =>
  [`Reviewer: ${counted(findings.length, 'fault')}`, ...findings.map(findingText)].join('\n');

const settingsBlocks = (advice: Advice) => [
  reviewText(advice.findings),
  block('Settings', settingsText(advice)),
  ...advice.code.map(({ title, notes, excerpt }) => block(title, [...notes, '', ...excerpt.split('\n')])),
  'For more: --code ENGINE (a whole file), --html FILE (the plots), --contract FILE, --scenario FILE (for the labs), --json (every window).',
];

export function adviceText(analysis: Analysis, name: string): string {
  const { reading } = analysis;
  const advice = analysis.settings ? analysis : undefined;
  return [
    block(`${name}: ${summaryOf(analysis)}`, reading.notes),
    tableText(rolesTable(reading)),
    ...(reading.unreadable.count ? [tableText(unreadableTable(reading, MOST_ROWS))] : []),
    block(headlineOf(analysis), groundsOf(analysis)),
    ...(advice ? [waitsTable(advice), ...delayTables(advice)].map(tableText) : []),
    tableText(windowsTable(analysis, MOST_ROWS)),
    ...(advice ? settingsBlocks(advice) : []),
  ].join('\n\n');
}
