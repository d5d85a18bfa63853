#!/usr/bin/env node
// Seeded generator of two-stream join scenarios for Flink: node generate-joins.mjs SEED COUNT
// Prints one scenario per line. It only aims events at corners; what happens to
// them is for the real engine to say. A smaller COUNT gives a prefix of a larger one.
import { diceOf, text } from './dice.mjs';

const [seedText, countText, ...extra] = process.argv.slice(2);
if (![seedText, countText].every((s) => /^\d+$/.test(s ?? '')) || extra.length) {
  console.error('usage: node generate-joins.mjs SEED COUNT');
  process.exit(2);
}

const { int, pick, chance, nudge } = diceOf(seedText);

const SIDES = ['left', 'right'];
const other = (side) => (side === 'left' ? 'right' : 'left');
// Taken in turn.
const SHAPES = ['interval', 'tumbling', 'interval', 'sliding', 'interval', 'session'];
const BOUNDS = [
  [-2, 3],
  [-2, 3],
  [-5, 5],
  [-10, 1],
  [0, 5],
  [0, 10],
  [-5, 0],
  [0, 0],
  [2, 6],
  [3, 3],
  [-6, -2],
];
const SLIDES = [
  [60, 30],
  [30, 10],
  [10, 5],
  [60, 25],
  [30, 20],
  [10, 9],
];

function scenario(shape) {
  // A few scenarios are milliseconds wide, so that every event is next to an edge.
  const unit = chance(0.1) ? 1 : 1000;
  const between = (lo, hi) => lo + unit * int(0, Math.max(0, Math.floor((hi - lo) / unit)));

  const interval = shape === 'interval';
  const [lower, upper] = pick(BOUNDS).map((n) => n * unit);
  const [size, step] = interval
    ? Array(2).fill(Math.max(upper, -lower, 2 * unit))
    : (shape === 'sliding' ? pick(SLIDES) : Array(2).fill(pick([5, 10, 20, 60]))).map((n) => n * unit);
  const gap = size;
  const offset =
    (shape === 'tumbling' || shape === 'sliding') && chance(0.3)
      ? pick([1, -1]) * between(unit, step - unit)
      : 0;
  const someDelay = () => pick([0, 0, 0, 1, 2 * unit, 5 * unit, size, 2 * size]);
  const delay = { left: someDelay(), right: someDelay() };
  const lateness = !interval && chance(0.55) ? pick([1, 5 * unit, step, size, 2 * size]) : 0;
  const keys = ['a', 'b', 'c'].slice(0, pick([1, 2, 2, 3]));
  const count = int(6, 20);

  // One side may lag, stay silent for a while, fall silent, or never speak.
  const odd = pick(SIDES);
  const habit = pick([
    ...Array(9).fill('even'),
    ...Array(5).fill('lags'),
    'wakes',
    'wakes',
    'wakes',
    'stops',
    'stops',
    'silent',
  ]);
  const lag = habit === 'lags' ? between(unit, 2 * size) : 0;
  const turning = int(3, Math.ceil(count / 2));

  const events = [];
  const newest = { left: -Infinity, right: -Infinity };
  const origin = chance(0.2)
    ? -between(unit, 4 * size)
    : chance(0.06)
      ? 1_700_000_000_000
      : between(2 * size, 6 * size);
  const quiet = () =>
    habit === 'silent' ||
    (habit === 'wakes' && events.length < turning) ||
    (habit === 'stops' && events.length >= turning);
  const speaking = () => SIDES.filter((side) => side !== odd || !quiet());
  const head = () => Math.max(origin, newest.left, newest.right);
  // The slower side's newest time, less its delay.
  const clock = () =>
    Math.min(...SIDES.filter((side) => newest[side] > -Infinity).map((side) => newest[side] - delay[side]));
  const endAfter = (t) => Math.floor((t - offset - size) / step) * step + offset + size + step;
  const otherThan = (key) => (keys.length > 1 ? pick(keys.filter((k) => k !== key)) : key);

  function add(time, key = pick(keys), side = pick(SIDES)) {
    if (!speaking().includes(side)) side = other(side);
    const event = { key, time, side };
    events.push(event);
    newest[side] = Math.max(newest[side], time);
    return event;
  }
  // Bring the clock of every speaking side up to this time.
  function advance(time, key) {
    for (const side of chance(0.5) ? speaking() : speaking().reverse()) {
      if (newest[side] < time + delay[side]) add(time + delay[side], key, side);
    }
  }
  // The earliest and latest times that suit a partner of this event.
  function reach({ time, side }) {
    if (interval) return side === 'left' ? [time + lower, time + upper] : [time - upper, time - lower];
    return shape === 'session' ? [time - gap, time + gap] : [endAfter(time) - size, endAfter(time) - 1];
  }

  const forward = () => {
    const side = pick(SIDES);
    add(head() + between(0, step) - (side === odd ? lag : 0), undefined, side);
  };
  const straggler = () => add(clock() - between(0, size + lateness + step));
  const partner =
    (aim, keyOf = (key) => key) =>
    () => {
      const from = pick(events.slice(-3));
      add(aim(reach(from)), keyOf(from.key), other(from.side));
    };
  const inside = partner(([lo, hi]) => between(lo, hi));
  const onBound = partner((ends) => pick(ends) + nudge());
  const wrongKey = partner(
    ([lo, hi]) => between(lo, hi),
    () => 'z',
  );
  const duplicate = () => {
    const twin = pick(events.slice(-4));
    add(twin.time, twin.key);
  };
  // Behind its own side, but perhaps not behind the slower one.
  const behindOwnSide = () => {
    const from = pick(events.slice(-3));
    add(from.time - delay[from.side] - between(unit, size), from.key, from.side);
  };

  // Stop the clock on (or a little off) the last moment an event can be matched, then try.
  const lastChance = () => {
    const first = add(head() + between(0, size));
    const [, latest] = reach(first);
    advance(latest + pick([0, 1, 1, 2]), otherThan(first.key));
    add(latest + pick([0, 0, 0, -1]), first.key, other(first.side));
  };
  // An event just behind the clock, perhaps a move of the clock, then a partner for it.
  const onClock = () => {
    if (chance(0.5)) advance(head() + between(0, size));
    const first = add(clock() - pick([0, 1, 1, 1, 2]));
    if (chance(0.3)) advance(clock() + 1, otherThan(first.key));
    add(reach(first)[1], first.key, other(first.side));
  };

  // Stop the clock on (or 1 ms off) a moment that matters to a window, then aim at that window.
  const deadline = () => {
    const first = add(head() + between(0, step));
    const second = chance(0.75) ? add(between(...reach(first)), first.key, other(first.side)) : first;
    const end = shape === 'session' ? Math.max(first.time, second.time) + gap : endAfter(first.time);
    advance(end + pick([0, lateness]) + nudge(), otherThan(first.key));
    add(pick([first.time, ...reach(first)]), first.key);
  };
  // A session on each side, a clock that has passed neither, one or both, then an event between them.
  const bridge = () => {
    const first = add(head() + between(0, gap));
    const second = add(
      first.time + pick([gap + 1, 2 * gap, between(gap + unit, 2 * gap)]),
      first.key,
      other(first.side),
    );
    if (chance(0.6)) advance(pick([first, second]).time + gap + nudge(), otherThan(first.key));
    add(between(second.time - gap, first.time + gap), first.key);
  };

  const moves = [
    forward,
    forward,
    forward,
    inside,
    inside,
    onBound,
    onBound,
    onBound,
    straggler,
    duplicate,
    wrongKey,
    behindOwnSide,
  ];
  if (interval) moves.push(lastChance, lastChance, lastChance, onClock, onClock, onClock);
  else moves.push(deadline, deadline, deadline, deadline);
  if (shape === 'session') moves.push(bridge, bridge);

  // The streams never end, so most window joins close by pushing the clock past what is still open.
  const closing = !interval && chance(0.8) ? 2 : 0;
  add(origin);
  while (events.length < count - closing) pick(moves)();
  events.length = count - closing;
  const far = Math.max(...events.map((e) => e.time)) + size + between(0, step);
  if (closing) for (const side of SIDES) add(far + delay[side], undefined, side);

  const window =
    shape === 'session'
      ? { type: shape, gap: text(gap) }
      : {
          type: shape,
          size: text(size),
          ...(shape === 'sliding' && { step: text(step) }),
          ...(offset !== 0 && { offset: text(offset) }),
        };
  return {
    version: 1,
    kind: 'join',
    engine: 'flink',
    join: interval ? { type: shape, lower: text(lower), upper: text(upper) } : { type: 'window', window },
    maxDelay: { left: text(delay.left), right: text(delay.right) },
    ...(!interval && { allowedLateness: text(lateness) }),
    events: events.map((e, i) => ({ id: `e${i}`, key: e.key, time: text(e.time), side: e.side })),
  };
}

for (let i = 0; i < Number(countText); i++) console.log(JSON.stringify(scenario(SHAPES[i % SHAPES.length])));
