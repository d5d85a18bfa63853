// `npm run bench` runs every benchmark; `npm run bench -- windows class` those whose names hold these words.
import { availableParallelism, cpus, loadavg } from 'node:os';
import type { Results } from './measure';

const benches = import.meta.glob<(results: Results) => Promise<void>>('./*.bench.ts', { import: 'default' });
const wanted = process.argv.slice(2);
const number = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
let missed = 0;

const results: Results = {
  figure(name, value, unit, { atMost, atLeast } = {}) {
    const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
    const goal = atMost ?? atLeast;
    const verdict =
      goal === undefined
        ? ''
        : `${met ? 'meets' : 'MISSES'} ${atMost === undefined ? '≥' : '≤'} ${number(goal)}`;
    if (!met) missed++;
    console.log(`  ${name.padEnd(72)} ${number(value).padStart(11)} ${unit.padEnd(11)} ${verdict}`.trimEnd());
  },
  skipped: (reason) => console.log(`  skipped: ${reason}`),
};

console.log(
  `${availableParallelism()} × ${cpus()[0].model}, Node ${process.versions.node}, load ${loadavg()[0]}`,
);
for (const [path, load] of Object.entries(benches)) {
  const name = path.slice('./'.length, -'.bench.ts'.length);
  if (wanted.length > 0 && !wanted.some((word) => name.includes(word))) continue;
  console.log(`\n${name}`);
  await (
    await load()
  )(results);
}
console.log(missed === 0 ? '\nEvery goal is met.' : `\nGoals missed: ${missed}.`);
