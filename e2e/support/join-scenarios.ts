import fc from 'fast-check';

export const secondsUpTo = (most: number, least = 0) =>
  fc.integer({ min: least, max: most }).map((value) => `${value}s`);

/** Events that drift forwards with some disorder. Times are whole seconds, so that they often fall on edges. */
export const driftingEvents = (fields: object) =>
  fc
    .array(
      fc.record({
        on: fc.nat(9),
        back: fc.constantFrom(0, 0, 0, 2, 7, 25),
        key: fc.constantFrom('ann', 'ann', 'bo', 'kit'),
        ...fields,
      }),
      { minLength: 1, maxLength: 14, size: 'max' },
    )
    .map((drawn) => {
      let nowS = 0;
      return drawn.map(({ on, back, ...rest }, step) => ({
        id: `e${step}`,
        time: `${(nowS += on) - back}s`,
        ...rest,
      }));
    });

export const side = fc.constantFrom('left', 'right');
export const sideDelays = fc.record({ left: secondsUpTo(6), right: secondsUpTo(6) }, { requiredKeys: [] });
const producer = fc.record({
  partitions: fc.integer({ min: 1, max: 3 }),
  partitioner: fc.constantFrom('murmur2', 'crc32'),
});

const rule = fc.oneof(
  fc.tuple(fc.integer({ min: -10, max: 5 }), fc.nat(15)).map(([lower, width]) => ({
    join: { type: 'interval', lower: `${lower}s`, upper: `${lower + width}s` },
  })),
  {
    weight: 3,
    arbitrary: fc.record({
      allowedLateness: fc.constantFrom('0s', '0s', '6s'),
      join: fc.record({
        type: fc.constant('window'),
        window: fc.oneof(
          fc.record({ type: fc.constant('tumbling'), size: secondsUpTo(30, 5) }),
          fc.record({ type: fc.constant('sliding'), size: secondsUpTo(20, 5), step: secondsUpTo(12, 3) }),
          fc.record({ type: fc.constant('session'), gap: secondsUpTo(12, 1) }),
        ),
      }),
    }),
  },
);

export const joinScenarios = fc
  .tuple(
    rule,
    sideDelays,
    fc.oneof(
      { weight: 3, arbitrary: fc.constant({}) },
      fc.constant({ engine: 'flink' }),
      fc.record({ partitioning: fc.record({ left: producer, right: producer }) }),
    ),
    driftingEvents({ side }),
    fc.constantFrom([], [], [{ end: true }]),
  )
  .map(([settings, maxDelay, more, events, end]) => ({
    version: 1,
    kind: 'join',
    ...settings,
    maxDelay,
    ...more,
    events: [...events, ...end],
  }));
