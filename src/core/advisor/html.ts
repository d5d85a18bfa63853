import type { Chain } from '../import/chain';
import type { Finding, Table } from '../kind';
import { millis } from '../time';
import type { Advice } from './advise';
import { delayCharts, windowsChart, type Chart } from './charts';
import style from './html.css?raw';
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

class Markup {
  constructor(readonly text: string) {}
}

type Part = string | number | Markup | undefined | false | Part[];

function textOf(part: Part): string {
  if (Array.isArray(part)) return part.map(textOf).join('');
  if (part instanceof Markup) return part.text;
  return part === undefined || part === false
    ? ''
    : String(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Whatever is put into this template stays text, unless it came from the template itself. */
const markup = (pieces: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(pieces.map((piece, index) => piece + textOf(parts[index])).join(''));

const card = (title: string, body: Part, wide = false) =>
  markup`<section class="${wide ? 'wide' : ''}"><h2>${title}</h2>${body}</section>\n`;
const notes = (sentences: string[]) => sentences.map((sentence) => markup`<p class="quiet">${sentence}</p>`);

const scrolling = (label: string, body: Part) =>
  markup`<div class="scrolling" role="group" aria-label="${label}" tabindex="0">${body}</div>`;

function grid({ title, columns, rows, note }: Table) {
  const head = columns.map((column) => markup`<th scope="col">${column}</th>`);
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return [
    scrolling(title, markup`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`),
    note && notes([note]),
  ];
}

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

const page = (name: string, heading: string, lead: Part, cards: Part) =>
  markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${name} · Tidemark</title><style>${new Markup(style)}</style></head>
<body><main><header class="wide"><p class="quiet">Tidemark · ${name}</p><h1>${heading}</h1>${lead}</header>
${cards}</main></body></html>
`.text;

/** The advice as one file that needs nothing else, and runs nothing. */
export function adviceHtml(advice: Advice, name: string): string {
  const { reading, code, contract } = advice;
  const [proof, ...cautions] = groundsOf(advice);
  const unreadable = unreadableTable(reading);
  const listings = code.map(
    ({ title, notes: said, code }, index) =>
      markup`<details${!index && ' open'}><summary><b>${title}</b></summary>${notes(said)}${scrolling(`${title} code`, markup`<pre>${code}</pre>`)}</details>`,
  );
  return page(name, headlineOf(advice), markup`<p>${proof}</p>${notes(cautions)}`, [
    unreadable.rows.length > 0 && card(unreadable.title, grid(unreadable), true),
    delayCharts(advice).map((chart) => plot(chart)),
    review(advice.findings),
    card('Settings', markup`<p>${settingsText(advice)}</p>${listings}`, true),
    card(summaryOf(advice), [grid(rolesTable(reading)), notes(reading.notes)], true),
    delayTables(advice).map((table) => card(table.title, grid(table), true)),
    plot(windowsChart(advice, windowsTable(advice, MOST_ROWS)), true),
    card('Contract', contractOf(contract.markdown), true),
  ]);
}

/** A trace's waterfall, with what the budget kind made of it. */
export function chainHtml(chain: Chain, tables: Table[], name: string): string {
  const totalMs = Math.max(1, ...chain.hops.map(({ startMs, durationMs }) => startMs + durationMs));
  const rows = chain.hops.map(({ name, depth, startMs, durationMs }, row) => {
    const [x, width, y] = [
      380 + (580 * startMs) / totalMs,
      Math.max(1, (580 * durationMs) / totalMs),
      24 * row,
    ];
    return markup`<text class="strong" x="${10 * depth}" y="${y + 16}">${name}</text><path class="bar" d="M${x} ${y + 5}h${width}v14H${x}z"/><text x="${x + width + 6}" y="${y + 16}">${millis(durationMs)}</text>`;
  });
  const waterfall = markup`<svg viewBox="0 0 1040 ${24 * rows.length}" role="img" aria-label="The recorded spans">${rows}</svg>`;
  return page(name, `${chain.scenario.title}: ${millis(chain.durationMs)}`, notes(chain.notes), [
    card('As recorded', scrolling('As recorded', waterfall), true),
    tables.map((table) => card(table.title, grid(table), true)),
  ]);
}
