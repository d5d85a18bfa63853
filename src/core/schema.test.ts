import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { duration, header, parseWith, positiveDuration, time } from './schema';

const schema = z.strictObject({
  ...header('demo'),
  delay: z.prefault(duration(), '0s'),
  shape: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('box'), size: positiveDuration() }),
    z.strictObject({ type: z.literal('dot') }),
  ]),
  times: z.optional(z.array(time())),
});
const parse = (fields: object) =>
  parseWith(schema, { version: 1, kind: 'demo', shape: { type: 'dot' }, ...fields });

it('turns durations into milliseconds and fills in defaults', () => {
  expect(parse({ shape: { type: 'box', size: '2m' } })).toMatchObject({ delay: 0, shape: { size: 120_000 } });
});

it.each([
  [{ times: ['5s', 'abc'] }, 'times[1]: "abc" is not a time. Write one such as "58s"'],
  [{ delay: 5 }, 'delay: 5 is not a duration'],
  [{ delay: '-1s' }, 'delay: cannot be negative'],
  [{ shape: { type: 'box', size: '0s' } }, 'shape.size: must be more than 0'],
  [{ shape: { type: 'box' } }, 'shape.size: is missing'],
  [{ shape: { type: 'ring' } }, 'shape.type: must be "box" or "dot"'],
  [{ version: 2 }, 'version: cannot be 2. Write 1.'],
  [
    { dleay: '1s' },
    'dleay: is not a field here. Remove it, or use version, kind, title, delay, shape or times.',
  ],
])('names the field and the fix for %j', (fields, message) => expect(() => parse(fields)).toThrow(message));
