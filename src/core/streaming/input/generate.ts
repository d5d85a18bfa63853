import { refuse } from '../../problem';
import { seeded } from '../../random';
import { MAX_TIME_MS } from '../../time';
import type { Events } from '../model/events';
import type { Settings } from '../model/settings';

export type Stream = NonNullable<Settings['stream']>;
type Filled = Required<Pick<Events, 'timeMs' | 'key' | 'partition' | 'arrivalMs' | 'value'>>;

/** Fills the first steps with events that arrive at a steady pace, most of them only a little delayed. */
function fillStream(stream: Stream, partitions: number, into: Filled, keyOf: (name: string) => number) {
  const { seed, count, start, every, disorder, keys, stragglers } = stream;
  if (start + disorder + count * every > MAX_TIME_MS)
    refuse(['stream', 'every'], 'takes the stream past the year 9000. Shorten it, or lower the count.');
  const random = seeded(seed);
  const below = (bound: number) => Math.floor(random() * bound);
  // A lesson's stream in whole seconds keeps to whole seconds.
  const grainMs = every % 1000 || disorder % 1000 ? 1 : 1000;
  const known: number[] = [];
  for (let step = 0; step < count; step++) {
    const arrivalMs = start + disorder + step * every;
    const draw = random();
    const delayMs =
      random() < (stragglers?.share ?? 0) ? stragglers!.delay * (1 - draw / 2) : disorder * draw * draw;
    const key = below(keys);
    into.arrivalMs[step] = arrivalMs;
    into.timeMs[step] = Math.max(start, arrivalMs - Math.round(delayMs / grainMs) * grainMs);
    into.key[step] = known[key] ??= keyOf(`k${key}`);
    into.partition[step] = below(partitions);
    into.value[step] = 1 + below(20);
  }
}

/** A stream as `toColumns` takes it. */
export const sourceOf = (stream: Stream) => ({ count: stream.count, fill: fillStream.bind(null, stream) });
export type Source = ReturnType<typeof sourceOf>;
