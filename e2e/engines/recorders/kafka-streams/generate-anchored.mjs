#!/usr/bin/env node
// Seeded scenarios for anchored windows (Kafka Streams' SlidingWindows): node generate-anchored.mjs SEED COUNT
// Prints one scenario per line. It only aims events at corners; what happens to
// them is for the real engine to say. A smaller COUNT gives a prefix of a larger one.
import { diceOf, text } from '../dice.mjs';

const args = process.argv.slice(2);
if (args.length !== 2 || !args.every((s) => /^\d+$/.test(s))) {
  console.error('usage: node generate-anchored.mjs SEED COUNT');
  process.exit(2);
}

const { int, pick, chance, nudge } = diceOf(args[0]);

function scenario() {
  // Some scenarios are milliseconds wide, so that every event is next to an edge.
  const unit = chance(0.2) ? 1 : 1000;
  const between = (lo, hi) => lo + unit * int(0, Math.max(0, Math.floor((hi - lo) / unit)));

  const size = unit * pick(unit === 1 ? [1, 2, 5, 10] : [7, 10, 20, 30, 60, 60]);
  const grace = chance(0.65) ? pick([1, 5 * unit, 10 * unit, size, 2 * size, 4 * size]) : 0;
  const keys = ['a', 'b', 'c'].slice(0, pick([1, 1, 2, 2, 3]));
  const count = int(4, 18);
  // No window starts before 0, so times below the size are a corner of their own.
  const early = chance(0.3);
  const origin = early ? between(0, size - 1) : chance(0.08) ? 1_700_000_000_000 : between(size, 5 * size);

  const events = [];
  const add = (time, key = pick(keys)) => events.push({ key, time: Math.max(0, time) });
  const head = () => Math.max(...events.map((e) => e.time));
  const recent = () => pick(events.slice(-4));
  const otherThan = (key) => (keys.length > 1 ? pick(keys.filter((k) => k !== key)) : key);

  const forward = () => add(head() + between(0, size));
  const jump = () => add(head() + between(size, 3 * size));
  const straggler = () => add(head() - between(0, grace + size + unit));
  const nearZero = () => add(pick([0, size - 1, size, between(0, size), between(0, size), between(0, size)]));
  const twin = () => {
    const { time, key } = recent();
    add(time + nudge(), key);
  };
  // On, or 1 ms off, the far edge of a window that ends at an event or starts just after it.
  const sizeApart = () => {
    const { time, key } = recent();
    add(time + pick([size, size + 1, -size, -size - 1, 2 * size]) + nudge(), key);
  };
  // Two events in one window, then a third before or between them.
  const fillIn = () => {
    const key = pick(keys);
    const left = head() + between(0, size);
    const right = left + between(unit, size);
    add(left, key);
    add(right, key);
    add(between(left - size, right), key);
  };
  // Stop the clock on (or 1 ms off) the moment a window closes, then aim at that window.
  const deadline = () => {
    const { time, key } = recent();
    const end = pick([time, time, time + 1 + size]);
    add(end + grace + nudge(), otherThan(key));
    add(pick([end, end - size, end - size - 1, between(end - size, end)]), key);
  };
  // An event whose own window has closed, with or without an open one around it.
  const behind = () => {
    const key = pick(keys);
    const t = head() + between(0, 2 * size);
    if (chance(0.6)) add(t - between(0, size), key);
    add(t, key);
    add(t + grace + between(0, size), otherThan(key));
    add(t + pick([-1, 1]) * between(0, size), key);
    if (chance(0.5)) add(t + between(0, size), key);
  };

  const moves = [forward, forward, forward, jump, straggler, straggler, twin, twin];
  moves.push(sizeApart, sizeApart, fillIn, deadline, deadline, behind, behind);

  // The stream never ends, so most scenarios close by pushing the clock past what is still open.
  const closing = chance(0.7) ? 1 : 0;
  add(origin);
  if (early) for (let n = int(1, 4); n > 0; n--) nearZero();
  while (events.length < count - closing) (early && chance(0.2) ? nearZero : pick(moves))();
  events.length = count - closing;
  if (closing) add(head() + size + grace + between(0, size));

  return {
    version: 1,
    kind: 'windows',
    engine: 'kafka-streams',
    window: { type: 'anchored', size: text(size) },
    allowedLateness: text(grace),
    emit: pick(['updates', 'final']),
    events: events.map((e, i) => ({ id: `e${i}`, key: e.key, time: text(e.time) })),
  };
}

for (let i = 0; i < Number(args[1]); i++) console.log(JSON.stringify(scenario()));
