import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { traceOf } from '../../core/kind';
import { kindNameOf, kindNames, loadKind } from '../../core/kinds';
import { InputError } from '../../core/problem';
import { pack, unpack } from './link';

const scenario = { version: 1, kind: 'budget', title: '<b>Größe</b> 🧀', budget: '3s' } as const;
const linkOf = (text) => `s1.${gzipSync(text).toString('base64url')}`;

it('carries a scenario, a position and what is open', async () => {
  const state = {
    scenario,
    position: 3,
    select: 'milk',
    choices: { plot: 'table' },
    panels: ['plot', 'compare:flink'],
    side: 'review',
  } as const;
  expect(await unpack(await pack(state))).toEqual(state);
});

it('opens a link in format 1', async () => {
  const link =
    's1.H4sIAAAAAAAAA6tWKk5OzUssysxXsqpWKkstKs7Mz1OyMtRRys7MS1GyUkoqTUlPLVGq1VEqyC_OLAHLGtUCAJV1Sec3AAAA';
  expect(await unpack(link)).toEqual({ scenario: { version: 1, kind: 'budget' }, position: 2 });
});

it('shows what a link of 0.1.0 showed under Kafka Streams, and today’s rule in a new link', async () => {
  const events = [
    ['a', '5s', 0],
    ['b', '40s', 1],
    ['c', '10s', 0],
  ].map(([id, time, partition]) => ({ id, time, partition }));
  const window = { type: 'tumbling', size: '30s' };
  const scenario = { version: 1, kind: 'windows', engine: 'kafka-streams', partitions: 2, window, events };
  const kind = await loadKind('windows');
  const droppedIn = async (link) => kind.facts(traceOf(kind, (await unpack(link)).scenario)).dropped;
  expect(await droppedIn(linkOf(JSON.stringify({ scenario })))).toBe(1);
  expect(await droppedIn(await pack({ scenario }))).toBe(0);
});

it('notices a link that was cut short or altered', async () => {
  const link = await pack({ scenario });
  await expect(unpack(link.slice(0, -6))).rejects.toThrow('damaged');
  await expect(unpack(link.slice(0, 40) + (link[40] === 'A' ? 'B' : 'A') + link.slice(41))).rejects.toThrow(
    'damaged',
  );
});

it('stops unpacking at its limit', async () => {
  await expect(unpack(linkOf(Buffer.alloc(60e6, ' ')))).rejects.toThrow('more than 20 MB');
});

it('takes no topic from a link', async () => {
  expect(await unpack(linkOf(JSON.stringify({ scenario, topic: 'sales' })))).toEqual({ scenario });
});

it('says when a link is from a newer release', () =>
  expect(unpack('s2.AAAA')).rejects.toThrow('newer Tidemark'));

it('gives a scenario that runs, or a message, for any JSON that is packed as a link', async () => {
  const kind = fc.constantFrom(...kindNames);
  const field = fc.constantFrom('events', 'window', 'budget', 'chain', 'nodes', 'steps', 'join', 'title');
  const property = fc.asyncProperty(
    kind,
    field,
    fc.jsonValue(),
    fc.boolean(),
    async (name, key, value, whole) => {
      const state = whole ? value : { scenario: { version: 1, kind: name, [key]: value } };
      await unpack(linkOf(JSON.stringify(state)))
        .then(async ({ scenario }) => traceOf(await loadKind(kindNameOf(scenario)), scenario))
        .catch((error) => expect(error, error.stack).toBeInstanceOf(InputError));
    },
  );
  await fc.assert(property, { numRuns: 200 });
});

it('refuses any other text with a message', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string(), async (text) => {
      await expect(unpack(`s1.${text}`)).rejects.toThrow(InputError);
    }),
  );
});
