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
import type { Finding } from '../../core/kind';
import { counted } from '../../core/words';
import { findingText } from '../review/review';
import { tableText } from '../table';
import { block } from './output';

const MOST_ROWS = 20;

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
