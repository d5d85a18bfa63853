import { describe, expect, it } from 'vitest';
import kind from '../../core/freshness/kind';
import { traceOf } from '../../core/kind';
import { renamed, rewired, withNode, withoutNode, withType } from './edits';
import { layered } from './layers';
import presets from './presets';

// orders → priced → sellable → dashboard, and stock → sellable.
const shop = presets[0].scenario;
const wiring = (json) =>
  Object.entries(kind.facts(traceOf(kind, json)).nodes).map(([id, { type, inputs }]) =>
    `${id} ${type} ${inputs}`.trim(),
  );

describe('editing a graph', () => {
  it('makes a view a join when it gains an input, and lists that input first', () => {
    const json = rewired(withNode(shop, 'source', 0), 2, ['orders', 'source1']);
    expect(wiring(json).slice(2, 4)).toEqual(['source1 source', 'priced join orders,source1']);
  });

  it('leaves a cycle for the core to name', () => {
    expect(() => wiring(rewired(shop, 2, ['orders', 'dashboard']))).toThrow('makes a cycle');
  });

  it('bypasses a removed node, and makes a join with one input left a view', () => {
    expect(wiring(withoutNode(shop, 2))).toContain('sellable join orders,stock');
    expect(wiring(withoutNode(shop, 1))).toContain('sellable view priced');
  });

  it('renames a node for its readers too', () => {
    expect(wiring(renamed(shop, 2, 'costed'))).toContain('sellable join costed,stock');
  });

  it.each(['source', 'view', 'index', 'join', 'refresh'])('can add a %s, or turn a join into one', (type) => {
    expect(wiring(withNode(shop, type, 4)).at(-1)).toContain(`${type}1 ${type}`);
    expect(wiring(withType(shop, 3, type))[3]).toContain(`sellable ${type}`);
  });
});

it.each(presets)(
  '$id is laid out with links going forwards and no boxes on top of each other',
  ({ scenario }) => {
    const { nodes } = traceOf(kind, scenario);
    const cells = layered(nodes);
    cells.forEach((cell, place) => {
      for (const input of nodes[place].inputs) expect(cells[input].layer).toBeLessThan(cell.layer);
      expect(cells.filter(({ layer, row }) => layer === cell.layer && Math.abs(row - cell.row) < 1)).toEqual([
        cell,
      ]);
    });
  },
);
