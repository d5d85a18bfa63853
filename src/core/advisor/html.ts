import type { Finding } from '../kind';
import type { Advice, Analysis } from './advise';
import { delayCharts, windowsChart, type Chart } from './charts';
import { card, grid, markup, notes, page, scrolling } from './markup';
import {
  delayTables,
  groundsOf,
  headlineOf,
  rolesTable,
  settingsText,
  summaryOf,
  unreadableTable,
  windowsTable,
} from './wording';

const MOST_ROWS = 500;

function plot({ title, summary, table, draw }: Chart, wide = false) {
  const [width, height] = [wide ? 1040 : 500, 240];
  const { paths, texts } = draw(width, height);
  const shapes = [
    paths.map(({ look, d }) => markup`<path class="${look}" d="${d}"/>`),
    texts.map(
      ({ x, y, anchor, text, look }) =>
        markup`<text class="${look}" x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`,
    ),
  ];
  const svg = markup`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${summary}">${shapes}</svg>`;
  return card(
    title,
    markup`${wide ? scrolling(title, svg) : svg}<details><summary>As a table</summary>${grid(table)}</details>`,
    wide,
  );
}

function review(findings: Finding[]) {
  const each = findings.map(
    ({ title, evidence, fix }) => markup`<h3>${title}</h3><p>${evidence}</p><p><b>Fix.</b> ${fix}</p>`,
  );
  return card('Reviewer', each.length ? each : markup`<p>The reviewer finds no fault.</p>`, true);
}

/** A contract's Markdown has only headings, lines with a bold label, and code. */
const contractOf = (markdown: string) =>
  markdown
    .split('\n')
    .filter((line) => line && !line.startsWith('# '))
    .map((line) => {
      if (line.startsWith('## ')) return markup`<h3>${line.slice(3)}</h3>`;
      const [, label, text = line] = /^- \*\*(.*?)\*\*(.*)/.exec(line) ?? [];
      const parts = text.split('`').map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
      return markup`<p>${label && markup`<b>${label}</b>`}${parts}</p>`;
    });

function settingsCard(advice: Advice) {
  const listings = advice.code.map(
    ({ title, notes: said, code }) =>
      markup`<details><summary><b>${title}</b></summary>${notes(said)}${scrolling(`${title} code`, markup`<pre>${code}</pre>`)}</details>`,
  );
  return card('Settings', [settingsText(advice).map((text) => markup`<p>${text}</p>`), listings], true);
}

export function adviceHtml(analysis: Analysis, name: string): string {
  const { reading } = analysis;
  const advice = analysis.settings ? analysis : undefined;
  const [proof, ...cautions] = groundsOf(analysis);
  const unreadable = unreadableTable(reading);
  return page(name, headlineOf(analysis), markup`<p>${proof}</p>${notes(cautions)}`, [
    unreadable.rows.length > 0 && card(unreadable.title, grid(unreadable), true),
    advice && [
      delayCharts(advice).map((chart) => plot(chart)),
      review(advice.findings),
      settingsCard(advice),
    ],
    card(summaryOf(analysis), [grid(rolesTable(reading)), notes(reading.notes)], true),
    advice && delayTables(advice).map((table) => card(table.title, grid(table), true)),
    plot(windowsChart(analysis, windowsTable(analysis, MOST_ROWS)), true),
    advice && card('Contract', contractOf(advice.contract.markdown), true),
  ]);
}
