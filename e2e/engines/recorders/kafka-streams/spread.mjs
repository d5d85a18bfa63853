#!/usr/bin/env node
// Spreads generated one-partition scenarios over two or three partitions: node spread.mjs SEED < scenarios
// Prints each twice, without and with repartitioning.
import { createInterface } from 'node:readline';
import { diceOf, msOf, text } from '../dice.mjs';

const { int, pick } = diceOf(process.argv[2]);

/** Each partition replays the start of the stream, whole steps apart, so that each meets the same corners. */
function copied({ events, window }, partitions) {
  const stepMs = msOf(window.step ?? window.size ?? window.gap);
  const queues = Array.from({ length: partitions }, (_, partition) => {
    const shiftMs = stepMs * pick([0, 0, 1, 3, 10]);
    return events
      .slice(0, int(3, 12))
      .map(({ key, time }) => ({ key, time: text(msOf(time) + shiftMs), partition }));
  });
  return queues.flat().map(() => pick(queues.filter((queue) => queue.length)).shift());
}

const dealt = ({ events }, partitionOf) =>
  events.map(({ key, time }) => ({ key, time, partition: partitionOf(key) }));
const byKey = (scenario, partitions) => dealt(scenario, (key) => 'abc'.indexOf(key) % partitions);
const atRandom = (scenario, partitions) => dealt(scenario, () => int(0, partitions - 1));

let count = 0;
for await (const line of createInterface(process.stdin)) {
  const source = JSON.parse(line);
  const partitions = int(2, 3);
  const spread = pick([copied, copied, byKey, atRandom]);
  const events = spread(source, partitions).map((event, index) => ({ id: `e${index}`, ...event }));
  const name = `kafka-streams-partitions-${String(++count).padStart(4, '0')}`;
  const scenario = { ...source, partitions, events };
  console.log(JSON.stringify({ name, scenario }));
  console.log(
    JSON.stringify({ name: `${name}-repartitioned`, scenario: { ...scenario, repartition: true } }),
  );
}
