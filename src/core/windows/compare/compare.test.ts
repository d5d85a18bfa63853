import { finish } from '../../kind';
import { expect, it } from 'vitest';
import { compare } from './compare';
import { fiveSales } from '../scenario/samples';

const compared = (...args) => finish(compare(...args));

const at = (...times) => times.map((time) => ({ time: `${time}s` }));
const sales = { ...fiveSales, allowedLateness: '5s' };
const sessions = { ...fiveSales, window: { type: 'session', gap: '10s' } };

it('finds no parting between engines that agree', () => {
  expect(compared(sales, ['textbook', 'flink', 'beam']).parting).toBeUndefined();
});

it('parts at the first row, though all drop the same sale', () => {
  const { parting, firstDrop, runs } = compared(sales, ['flink', 'kafka-streams', 'spark', 'beam']);
  expect(parting.step).toBe(0);
  expect(parting.why.sentence).toContain('Kafka Streams emits 1 row here, as it emits on every change');
  expect(firstDrop).toBeUndefined();
  expect(runs[2].json).toMatchObject({ maxDelay: '5s' });
});

it('parts where sessions only touch', () => {
  const { parting } = compared({ ...sessions, maxDelay: '9s', events: at(0, 10) }, ['flink', 'beam']);
  expect(parting.step).toBe(1);
  expect(parting.why.sentence).toBe(
    'Flink puts #1 in an open session, as it joins events exactly one gap apart. ' +
      'Beam puts #1 in a new session, as it keeps events exactly one gap apart in separate sessions.',
  );
});

it('parts where a session is made at its very deadline', () => {
  const events = [{ time: '40s', key: 'other' }, ...at(30)];
  expect(compared({ ...sessions, events }, ['kafka-streams', 'beam']).firstDrop.why.cause.pairs).toEqual([
    { engines: ['kafka-streams', 'beam'], rules: ['deadline'] },
  ]);
});

it('parts where an old event lies inside a held session', () => {
  const { firstDrop } = compared({ ...sessions, events: at(0, 8, 16, 1) }, ['flink', 'spark']);
  expect(firstDrop.why.sentence).toBe(
    'Flink keeps #3, as it judges an event after sessions merge. Spark drops #3, as it judges an event before sessions merge.',
  );
});

it('does not blame the partitions for what merging decides', () => {
  const events = at(10, 25, 40, 55, 55, 15).map((event, step) => ({
    ...event,
    partition: [0, 1, 0, 1, 0, 0][step],
  }));
  const json = { ...sessions, window: { type: 'session', gap: '20s' }, partitions: 2, events };
  expect(compared(json, ['flink', 'kafka-streams', 'spark', 'beam']).firstDrop.why.sentence).toBe(
    'Flink keeps #5, as it judges an event after sessions merge and counts all partitions together. ' +
      'Kafka Streams drops #5, as it gives each partition its own stream time and windows. ' +
      'Each of Spark and Beam drops #5, as it judges an event before sessions merge.',
  );
});

it('leaves out an engine that cannot cut the windows, with the reason', () => {
  const { runs } = compared({ ...sales, window: { type: 'anchored', size: '9s' } }, [
    'kafka-streams',
    'flink',
  ]);
  expect(runs[1]).toEqual({ engine: 'flink', refusal: 'Flink has no windows anchored to events.' });
});
