import { describe, expect, it } from 'vitest';
import { traceOf } from '../kind';
import kind from './kind';
import report from './report';

const scenario = (design) => ({ version: 1, kind: 'budget', budget: '3s', ...design });
const faultsOf = (design) => report.review(traceOf(kind, scenario(design))).map(({ fault }) => fault);
const pair = (api, db = {}, rest = {}) => ({
  calls: [{ name: 'api', margin: '100ms', ...api, calls: [{ name: 'db', network: '25ms', ...db }] }],
  ...rest,
});
const retry = { attempts: 3 };
const timeout = { propagation: 'timeout' };

describe.each([
  ['relative-timeout', pair({}, {}, timeout), pair({}, {}, { propagation: 'remaining' })],
  ['dead-timeout', pair({}, { timeout: '2901ms' }), pair({}, { timeout: '2900ms' })],
  ['tight-wire-timeout', pair({}, { wireTimeout: '2999ms' }), pair({}, { wireTimeout: '3000ms' })],
  ['swallowed-cancellation', pair({ onCancel: 'swallow' }), pair({ onCancel: 'propagate' })],
  ['retry-after-deadline', pair({}, { retry: { ...retry, deadlineAware: false } }), pair({}, { retry })],
  [
    'equal-timeouts',
    pair({ timeout: '1s' }, { timeout: '1s' }),
    pair({ timeout: '1s' }, { timeout: '800ms' }),
  ],
  ['fixed-sleep', pair({ sleep: '1ms' }), pair({ work: '1ms' })],
  [
    'unbounded-fan-out',
    pair({ parallel: true }, { copies: 3 }, timeout),
    pair({ parallel: true, shardBudget: '1s' }, { copies: 3 }, timeout),
  ],
  ['thin-margin', pair({ margin: '99ms' }), pair({ margin: '100ms' })],
  ['nested-retries', pair({ retry }, { retry }), pair({}, { retry })],
])('the fault %s', (fault, faulty, sound) => {
  it('is found', () => expect(faultsOf(faulty)).toContain(fault));
  it('is not found once mended', () => expect(faultsOf(sound)).not.toContain(fault));
});

it('finds nothing in a sound design', () => expect(faultsOf(pair({}))).toEqual([]));

describe('the contract of a fan-out', () => {
  const json = scenario(
    pair(
      { name: 'a|pi', network: '10ms', parallel: true, onTimeout: 'best-effort' },
      { copies: 2, work: '200ms' },
    ),
  );
  const contract = report.contract(traceOf(kind, json), json);

  it('holds tests that run, with the outcomes that their names promise', () => {
    const results = contract.json.tests.map((test) => [
      test.name,
      report.result(traceOf(kind, test.scenario)),
    ]);
    expect(results).toMatchObject(contract.json.tests.map((test) => [test.name, test.expect]));
    expect(Object.fromEntries(results)).toMatchObject({
      'Exactly at the boundary': { outcome: 'partial' },
      'One millisecond inside the boundary': { outcome: 'ok' },
      'Expired on entry': { hops: [{ reason: 'expired-on-entry' }] },
      'Cancelled mid-flight': { outcome: 'cancelled' },
      'Partial fan-out: the last shard is stuck': { outcome: 'partial', partial: { arrived: 1, of: 2 } },
    });
  });

  it('bounds each wire timeout by the deadline and the margin', () => {
    expect(contract.json.terms.hops[1]).toMatchObject({ receivedMs: 2865, leastWireTimeoutMs: 2990 });
  });

  it('keeps a name as text in its tables, and shows the pattern in four forms', () => {
    expect(contract.markdown).toContain('| a\\|pi | client | 2990 |');
    expect(contract.markdown.match(/^### .*/gm)).toEqual([
      '### TypeScript',
      '### Go',
      '### Python',
      '### gRPC',
    ]);
  });
});
