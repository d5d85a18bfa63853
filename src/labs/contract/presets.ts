import type { ContractJson, StepJson } from '../../core/contract/schema';
import type { Preset } from '../lab';

type Projection = NonNullable<ContractJson['projections']>[number];

function preset(
  id: string,
  title: string,
  body: Pick<ContractJson, 'sources' | 'projections' | 'steps'>,
): Preset {
  const scenario: ContractJson = { version: 1, kind: 'contract', title, ...body };
  return { id, title, scenario };
}

const writer =
  (source: string, partition?: string) =>
  (at: string, id: string, offset: number, time: string): StepJson => ({
    at,
    op: 'write',
    source,
    ...(partition && { partition }),
    id,
    offset,
    time,
  });

const projection = (
  id: string,
  source: string,
  bucket: string,
  winner: Projection['winner'],
): Projection => ({ id, source, timeMode: 'event_time', bucket, winner });

const trades = { id: 'trades', lateness: 'clock_lag', gate: 'terminal_proof' } as const;
const feed = {
  id: 'feed',
  lateness: 'availability_boundary',
  gate: 'capture_boundary',
  boundary: '10s',
} as const;
const [trade, tick, figure] = [writer('trades', 'd1'), writer('feed'), writer('figures', 'week1')];
const [early, later] = [writer('blocks', '100-101'), writer('blocks', '102-103')];
const threeTrades = [
  trade('2s', 'a', 1, '1200ms'),
  trade('9s', 'c', 3, '1100ms'),
  trade('10s', 'b', 2, '1900ms'),
];

export default [
  preset('trades', 'Trades, a proof and an early query', {
    sources: [trades, feed],
    projections: [projection('last', 'trades', '1s', 'offset')],
    steps: [
      ...threeTrades,
      { at: '20s', op: 'prove', source: 'trades', partition: 'd1' },
      trade('21s', 'd', 4, '1950ms'),
      { at: '22s', op: 'query', source: 'feed', from: '5s' },
    ],
  }),
  preset('three-rules', 'Three rules, three winners', {
    sources: [trades],
    projections: (['offset', 'ingested', 'event'] as const).map((winner) =>
      projection(`by-${winner}`, 'trades', '10s', winner),
    ),
    steps: [
      trade('11s', 'a', 1, '3s'),
      trade('12s', 'b', 4, '5s'),
      trade('13s', 'c', 2, '8s'),
      trade('14s', 'd', 3, '2s'),
    ],
  }),
  preset('revisions', 'Figures revised after the fact', {
    sources: [{ id: 'figures', lateness: 'publication_delay', gate: 'terminal_proof' }],
    projections: [projection('published', 'figures', '10s', 'ingested')],
    steps: [
      figure('12s', 'flash', 1, '3s'),
      figure('22s', 'next', 2, '13s'),
      figure('40s', 'revised', 3, '5s'),
      figure('300s', 'final', 4, '7s'),
      { at: '310s', op: 'prove', source: 'figures', partition: 'week1' },
      figure('311s', 'erratum', 5, '16s'),
    ],
  }),
  preset('blocks', 'Block times that run backwards', {
    sources: [{ id: 'blocks', lateness: 'availability_boundary', gate: 'terminal_proof' }],
    projections: [projection('tip', 'blocks', '20s', 'event')],
    steps: [
      early('20s', 'b100', 100, '12s'),
      early('32s', 'b101', 101, '28s'),
      { at: '33s', op: 'prove', source: 'blocks', partition: '100-101' },
      later('40s', 'b102', 102, '24s'),
      later('50s', 'b103', 103, '47s'),
      early('51s', 'fork', 101, '33s'),
    ],
  }),
  preset('capture', 'A feed with a beginning', {
    sources: [feed],
    projections: [projection('quotes', 'feed', '10s', 'offset')],
    steps: [
      tick('14s', 'a', 1, '13s'),
      tick('18s', 'backfill', 2, '4s'),
      tick('26s', 'b', 3, '24s'),
      { at: '30s', op: 'query', source: 'feed', from: '2s' },
      { at: '31s', op: 'query', source: 'feed', from: '10s' },
    ],
  }),
  preset('two-clocks', 'Bucketed by either clock', {
    sources: [trades],
    projections: [
      projection('happened', 'trades', '10s', 'offset'),
      { ...projection('arrived', 'trades', '10s', 'offset'), timeMode: 'ingestion_time' },
    ],
    steps: [
      trade('4s', 'a', 1, '2s'),
      trade('14s', 'b', 2, '13s'),
      trade('17s', 'c', 3, '6s'),
      trade('25s', 'd', 4, '16s'),
    ],
  }),
];
