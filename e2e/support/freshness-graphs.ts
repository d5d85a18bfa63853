import fc from 'fast-check';

// Small whole numbers, so that arrivals, ticks and the edges of stalls often coincide.
const ms = (min, max) => fc.integer({ min, max }).map((value) => `${value}ms`);
export const stall = fc
  .tuple(fc.nat(120), fc.nat(40))
  .map(([from, length]) => ({ from: `${from}ms`, to: `${from + length}ms` }));
const sketch = fc.record({
  type: fc.constantFrom('source', 'view', 'index', 'join', 'join', 'refresh'),
  picks: fc.array(fc.nat(), { minLength: 3, maxLength: 4 }),
  grid: fc.record({ every: ms(1, 20), phase: ms(-20, 20) }),
  holdUps: fc.record(
    { delay: ms(0, 15), stalls: fc.array(stall, { maxLength: 3 }), historyFrom: ms(0, 100) },
    { requiredKeys: [] },
  ),
});
export const graphs = fc.array(sketch, { minLength: 3, maxLength: 9 }).map((sketches) =>
  sketches.map(({ type, picks, grid, holdUps }, place) => {
    const base = { id: `n${place}`, ...holdUps };
    if (place < 2 || type === 'source') return { ...base, type: 'source', ...grid };
    const inputs = [...new Set(picks.map((pick) => `n${pick % place}`))];
    if (type === 'refresh') return { ...base, type, inputs, ...grid };
    if (type === 'join') return { ...base, type, inputs: inputs.length > 1 ? inputs : ['n0', 'n1'] };
    return { ...base, type, inputs: inputs.slice(0, 1) };
  }),
);
