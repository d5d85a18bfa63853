#!/usr/bin/env node
// Gives generated scenarios arrival times, waits, an idle timeout or an end: node add-clock.mjs SEED < scenarios
// Pauses are aimed at the moment when a partition has been silent for just the timeout.
import { createInterface } from 'node:readline';
import { diceOf, text } from '../dice.mjs';

const { int, pick, chance, nudge } = diceOf(process.argv[2]);

let count = 0;
for await (const line of createInterface(process.stdin)) {
  const source = JSON.parse(line);
  const idles = chance(0.85);
  const timeoutMs = pick([5000, 10_000, 20_000]);
  const intervalMs = chance(0.3) && pick([1000, 2000, 3000]);
  const partitions = Math.max(source.partitions, pick([1, 2, 2, 3, 3]));
  const partitionOf = (event) => (source.partitions > 1 ? (event.partition ?? 0) : int(0, partitions - 1));
  let nowMs = 1000 * int(0, 9);
  const heardMs = Array(partitions).fill(nowMs);

  function pause() {
    const slackMs = intervalMs ? intervalMs * int(0, 3) : 0;
    const aimedMs = Math.max(0, pick(heardMs) + timeoutMs + slackMs + nudge() - nowMs);
    const pauseMs = pick([0, 1000, 1000, 1000 * int(0, 4), aimedMs, aimedMs, 2 * timeoutMs]);
    nowMs += pauseMs;
    return pauseMs;
  }
  const waits = (chances) => {
    const pauseMs = chance(chances) && pause();
    return pauseMs ? [{ wait: text(pauseMs) }] : [];
  };

  const events = source.events.flatMap((event, index) => {
    const before = index ? waits(0.2) : [];
    if (index) pause();
    const partition = partitionOf(event);
    heardMs[partition] = nowMs;
    return [...before, { ...event, partition, arrival: text(nowMs) }];
  });
  events.push(...waits(0.6), ...(!idles || chance(0.4) ? [{ end: true }] : []));
  const scenario = {
    ...source,
    partitions,
    ...(idles && { idleTimeout: text(timeoutMs) }),
    ...(intervalMs && { watermark: { type: 'periodic', interval: text(intervalMs) } }),
    events,
  };
  console.log(JSON.stringify({ name: `flink-clocked-${String(++count).padStart(4, '0')}`, scenario }));
}
