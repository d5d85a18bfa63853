import { describe, expect, it } from 'vitest';
import kind from '../../core/contract/kind';
import { traceOf } from '../../core/kind';
import { moved, retimed, withGate, withProjection, withSource, withSourceName, withStep } from './edits';
import presets from './presets';

// Writes a, c and b at 2, 9 and 10 s, a proof at 20 s, write d at 21 s, and a query of the feed.
const trades = presets[0].scenario;
const facts = (json) => kind.facts(traceOf(kind, json));

describe('editing a contract', () => {
  it('moves a step between its new neighbours, and changes no other time', () => {
    const json = moved(trades, 3, 2);
    expect(json.steps.map(({ at }) => at)).toEqual(['2s', '9s', '9500ms', '10s', '21s', '22s']);
    expect(facts(json).refused).toEqual(['b', 'd']);
  });

  it('reorders the steps when one is given another time', () => {
    const { json, index } = retimed(trades, 4, 3_000);
    expect([index, facts(json).projections.last.winners]).toEqual([1, ['d']]);
  });

  it('supplies what another gate needs', () => {
    expect(facts(withGate(trades, 0, 'capture_boundary')).refused).toEqual([]);
    expect(facts(withGate(withStep(trades, 'write', 1, 6), 1, 'terminal_proof')).sources.feed.accepted).toBe(
      1,
    );
  });

  it('renames or removes a source along with all that uses it', () => {
    expect(facts(withSourceName(trades, 0, 'deals')).sources.deals.accepted).toBe(3);
    expect(facts(withSourceName(trades, 0))).toMatchObject({ accepted: [], failedQueries: 1 });
  });

  it.each(presets)('builds on $id without a refusal', ({ scenario }) => {
    const source = scenario.sources.length;
    const json = withStep(withProjection(withSource(scenario), source), 'write', source, 0);
    expect(facts(json).projections.view1.winners).toHaveLength(1);
  });
});
