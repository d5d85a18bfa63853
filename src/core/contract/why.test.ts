import { greatest } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { expectTrueEquation } from '../../../e2e/support/oracles';
import { withValue } from '../json';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';
import { why } from './why';

const s = (most) => fc.nat(most).map((value) => `${value}s`);
const source = fc.constantFrom('trades', 'feed');
const partition = fc.constantFrom('d1', 'd2');
const step = fc.oneof(
  // Ids are digits, so that the oracle of sums can compare them as the contract does.
  {
    weight: 8,
    arbitrary: fc.record({
      op: fc.constant('write'),
      source,
      partition,
      id: fc.constantFrom('1', '2', '3'),
      offset: fc.nat(2),
      time: s(9),
    }),
  },
  fc.record({ op: fc.constant('prove'), source, partition }),
  fc.record({ op: fc.constant('query'), source, from: s(9) }),
);
const projection = fc.record({
  source,
  timeMode: fc.constantFrom('event_time', 'ingestion_time'),
  bucket: fc.constant('5s'),
  winner: fc.constantFrom('offset', 'ingested', 'event', 'none'),
});
const contracts = fc
  .tuple(fc.array(step, { maxLength: 20, size: 'max' }), fc.array(projection, { maxLength: 3 }))
  .map(([steps, projections]) => ({
    version: 1,
    kind: 'contract',
    sources: [
      { id: 'trades', lateness: 'clock_lag', gate: 'terminal_proof' },
      { id: 'feed', lateness: 'availability_boundary', gate: 'capture_boundary', boundary: '2s' },
    ],
    projections: projections.map((rule, place) => ({ id: `p${place}`, ...rule })),
    steps: steps.map((each, place) => ({ at: `${place >> 1}s`, ...each })),
  }));

const run = (json) => traceOf(kind, json);
const last = (json) => run(json).outcomes.at(-1);
const FIELDS = { atMs: 'at', timeMs: 'time', offset: 'offset', id: 'id' };

/** The contract, which ends with the step that is explained, with that step's cause taken out. */
const without = {
  open: (json, own) => ({
    ...json,
    steps: json.steps.toSpliced(-1, 0, {
      at: own.at,
      op: 'prove',
      source: own.source,
      partition: own.partition,
    }),
  }),
  proof: (json, own) => ({
    ...json,
    steps: json.steps.filter(
      (each) => each === own || each.op !== 'prove' || each.partition !== own.partition,
    ),
  }),
  boundary: (json, own) =>
    own.op === 'prove'
      ? withValue({ ...json, steps: [own] }, ['sources', 1], { ...json.sources[0], id: 'feed' })
      : withValue(json, ['sources', 1, 'boundary'], parseInt(own.time ?? own.from) < 2 ? '0s' : '1h'),
  'no-boundary': (json) =>
    withValue(json, ['sources', 0], { ...json.sources[1], id: 'trades', boundary: '1h' }),
};

function expectPlacement(json, own, { projection: place, fate, rival, decidedBy, bucketMs }) {
  const placed = (steps, contract = json) =>
    last({ ...contract, steps }).placements.find((each) => each.projection === place);
  const holder = report
    .result(run({ ...json, steps: json.steps.slice(0, -1) }))
    .projections[`p${place}`].find((kept) => kept.bucketMs === bucketMs);
  if (fate === 'passed')
    return expect(placed([own], withValue(json, ['projections', place, 'winner'], 'offset')).fate).toBe(
      'first',
    );
  if (fate === 'first') return expect([holder, placed([own, own]).fate]).toEqual([undefined, 'lost']);
  const other = json.steps[rival];
  expect([holder.id, placed([other, own]).fate, placed([own]).fate]).toEqual([other.id, fate, 'first']);
  // With the deciding field the other way round, the other record wins. With none, a greater offset would.
  const field = FIELDS[decidedBy];
  if (!field) return expect(placed([other, { ...own, offset: own.offset + 1 }]).fate).toBe('superseded');
  const swapped =
    field === 'at'
      ? [
          { ...own, at: other.at },
          { ...other, at: own.at },
        ]
      : [
          { ...other, [field]: own[field] },
          { ...own, [field]: other[field] },
        ];
  expect(placed(swapped).fate).toBe(field === 'at' || fate === 'lost' ? 'superseded' : 'lost');
}

it('a step comes out otherwise without the cause that is named, and every sum is true', () => {
  const met = new Set();
  fc.assert(
    fc.property(contracts, (whole) => {
      const trace = run(whole);
      whole.steps.forEach((own, index) => {
        const json = { ...whole, steps: whole.steps.slice(0, index + 1) };
        const { cause } = why(trace, index);
        expect(last(without[cause.type](json, own)).kind).not.toBe(trace.outcomes[index].kind);
        expectTrueEquation(why(trace, index));
        met.add(cause.type);
        for (const placement of cause.placements ?? []) {
          expectPlacement(json, own, placement);
          expectTrueEquation(why(trace, index, placement.projection));
          met.add(placement.fate).add(placement.decidedBy ?? 'tie');
        }
      });
    }),
    { numRuns: 80 },
  );
  expect([...met].sort()).toEqual(
    [...Object.keys(without), ...Object.keys(FIELDS), 'tie', 'passed', 'first', 'superseded', 'lost'].sort(),
  );
});

it('the totals are those of the steps, and each write is in a row or has a reason not to be', () =>
  fc.assert(
    fc.property(contracts, (json) => {
      const isTaken = (own, index) =>
        own.source === 'feed'
          ? parseInt(own.time) >= 2
          : !json.steps
              .slice(0, index)
              .some(
                ({ op, source, partition }) =>
                  op === 'prove' && source === 'trades' && partition === own.partition,
              );
      const writes = json.steps.filter(({ op }) => op === 'write');
      const taken = json.steps.filter((own, index) => own.op === 'write' && isTaken(own, index));
      const facts = kind.facts(run(json));
      const tables = Object.fromEntries(report.tables(run(json)).map(({ title, rows }) => [title, rows]));
      expect(facts.accepted).toEqual(taken.map(({ id }) => id));
      expect(facts.rejections).toBe(writes.length - taken.length);
      expect(tables['Audit log']).toHaveLength(facts.rejections + facts.supersessions);
      expect(tables.Progress.map(([, count]) => count)).toEqual(
        ['trades', 'feed'].map((id) => taken.filter(({ source }) => source === id).length),
      );

      const readers = ({ source }) => json.projections.filter((rule) => rule.source === source).length;
      expect(tables.Winners.length + facts.supersessions + tables['Accepted, but in no row'].length).toBe(
        taken.reduce((rows, own) => rows + Math.max(1, readers(own)), 0),
      );
      for (const { id, source, winner, timeMode } of json.projections.filter(
        (rule) => rule.winner !== 'none',
      )) {
        const keyOf = (own) =>
          `${{ offset: 0, ingested: parseInt(own.at), event: parseInt(own.time) }[winner]} ${own.offset} ${winner === 'offset' ? '' : own.id}`;
        const holderOf = (bucket) =>
          greatest(
            taken.filter(
              (own) =>
                own.source === source &&
                Math.floor(parseInt(timeMode === 'event_time' ? own.time : own.at) / 5) === bucket,
            ),
            keyOf,
          )?.id ?? [];
        expect(facts.projections[id].winners).toEqual([0, 1].flatMap(holderOf));
      }
    }),
  ));
