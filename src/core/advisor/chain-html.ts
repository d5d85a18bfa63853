import { recordedMillis, type Chain } from '../import/traces/chain';
import type { Table } from '../kind';
import { card, grid, markup, notes, page, scrolling } from './markup';

/** A trace's waterfall, with what the budget kind made of it. */
export function chainHtml(chain: Chain, tables: Table[], name: string): string {
  const totalMs = Math.max(1, ...chain.hops.map(({ startMs, durationMs }) => startMs + durationMs));
  const rows = chain.hops.map(({ name, depth, startMs, durationMs }, row) => {
    const [x, width, y] = [
      380 + (580 * startMs) / totalMs,
      Math.max(1, (580 * durationMs) / totalMs),
      24 * row,
    ];
    return markup`<text class="strong" x="${10 * depth}" y="${y + 16}">${name}</text><path class="bar" d="M${x} ${y + 5}h${width}v14H${x}z"/><text x="${x + width + 6}" y="${y + 16}">${recordedMillis(durationMs)}</text>`;
  });
  const waterfall = markup`<svg viewBox="0 0 1040 ${24 * rows.length}" role="img" aria-label="The recorded spans">${rows}</svg>`;
  return page(name, `${chain.scenario.title}: ${recordedMillis(chain.durationMs)}`, notes(chain.notes), [
    card('As recorded', scrolling('As recorded', waterfall), true),
    tables.map((table) => card(table.title, grid(table), true)),
  ]);
}
