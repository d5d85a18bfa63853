import fc from 'fast-check';
import { expect, it } from 'vitest';
import { finish, traceOf } from '../kind';
import kind from './kind';
import starter from './starter';

const plain = {
  version: 1,
  kind: 'windows',
  window: { type: 'tumbling', size: '60s' },
  events: [{ id: 'pasta', time: '5s' }, { time: '125s', key: 'till' }, { time: '58s' }],
};

it('runs a plain scenario as the whole kind does', () => {
  const json = { ...plain, maxDelay: '2s', allowedLateness: '1m5s', partitions: 2 };
  expect(finish(starter.run(starter.read(json)!))).toEqual(traceOf(kind, json));
});

it('reads a scenario exactly as the whole kind does, or leaves it alone', () => {
  const odd = fc.constantFrom<unknown>(
    '0s',
    '1ms',
    '90s',
    '-1s',
    '5',
    'abc',
    0,
    1,
    3,
    1.5,
    2000,
    null,
    [],
    {},
  );
  const change = fc.oneof(
    fc.record({ maxDelay: odd }),
    fc.record({ allowedLateness: odd }),
    fc.record({ partitions: odd }),
    fc.record({ version: odd }),
    fc.record({ engine: fc.constant('spark') }),
    fc.record({
      events: fc.oneof(
        odd,
        fc.array(fc.oneof(fc.record({ time: odd }), fc.record({ wait: odd })), { maxLength: 2 }),
      ),
    }),
    fc.record({
      window: fc.record(
        { type: fc.constantFrom('tumbling', 'anchored'), size: odd, offset: odd },
        { requiredKeys: ['type', 'size'] },
      ),
    }),
  );
  fc.assert(
    fc.property(fc.array(change, { maxLength: 2 }), (changes) => {
      const json = Object.assign({ ...plain }, ...changes);
      const read = starter.read(json);
      if (read) expect(read).toEqual(kind.parse(json));
    }),
    { numRuns: 1000 },
  );
});
