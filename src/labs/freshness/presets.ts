import type { FreshnessJson, NodeJson } from '../../core/freshness/schema';
import type { Preset } from '../lab';

const each = (every: string, count: number) => ({ from: every, every, count });

function preset(id: string, title: string, arrivals: FreshnessJson['arrivals'], nodes: NodeJson[]): Preset {
  const scenario: FreshnessJson = { version: 1, kind: 'freshness', title, nodes, arrivals };
  return { id, title, scenario };
}

const orders: NodeJson = { id: 'orders', type: 'source', every: '7s' };
const payments: NodeJson = { id: 'payments', type: 'source', every: '11s' };
const paid: NodeJson = { id: 'paid', type: 'join', inputs: ['orders', 'payments'] };

export default [
  preset('dashboard', 'A stale dashboard', each('500ms', 24), [
    { id: 'orders', type: 'source', every: '2s' },
    { id: 'stock', type: 'source', every: '3s' },
    { id: 'priced', type: 'view', inputs: ['orders'], delay: '500ms' },
    { id: 'sellable', type: 'join', inputs: ['priced', 'stock'], delay: '4s' },
    { id: 'dashboard', type: 'index', inputs: ['sellable'], delay: '200ms' },
  ]),
  {
    ...preset('seven-eleven', 'Seven and eleven', each('1s', 77), [orders, payments, paid]),
    view: { select: 'paid@50s' },
  },
  preset('input-stall', 'A stalled input', each('1s', 77), [
    orders,
    { ...payments, stalls: [{ from: '40s', to: '70s' }] },
    { ...paid, delay: '1s' },
  ]),
  preset('own-stall', 'A stalled join', each('1s', 77), [
    orders,
    payments,
    { ...paid, stalls: [{ from: '40s', to: '70s' }] },
    { id: 'receipts', type: 'index', inputs: ['paid'] },
  ]),
  preset('out-of-step', 'Same period, out of step', each('1s', 40), [
    { ...orders, every: '10s' },
    { ...payments, every: '10s', phase: '3s' },
    paid,
  ]),
  preset('refresh', 'A report refreshed each minute', each('2s', 60), [
    { id: 'clicks', type: 'source', every: '2s' },
    { id: 'report', type: 'refresh', inputs: ['clicks'], every: '1m', delay: '5s' },
    { id: 'page', type: 'index', inputs: ['report'] },
  ]),
  preset('diamond', 'A diamond waits for its slower side', each('500ms', 16), [
    { id: 'trips', type: 'source', every: '2s' },
    { id: 'fares', type: 'view', inputs: ['trips'], delay: '300ms' },
    { id: 'routes', type: 'view', inputs: ['trips'], delay: '3s' },
    { id: 'invoices', type: 'join', inputs: ['fares', 'routes'], delay: '200ms' },
  ]),
  preset('short-history', 'A log too short to attribute', each('1s', 77), [
    orders,
    { ...payments, historyFrom: '40s' },
    paid,
  ]),
  preset('blank', 'Start from nothing', each('1s', 10), [{ id: 'source1', type: 'source', every: '5s' }]),
];
