#!/usr/bin/env node
// Adds Beam's own settings to generated scenarios:
//   node ../generate.mjs beam SEED COUNT | node settings.mjs
// The choices come from a hash of each line, so they need no seed of their own.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const ms = (text) => parseInt(text, 10) * (text.endsWith('ms') ? 1 : 1000);
const text = (n) => (n % 1000 === 0 ? `${n / 1000}s` : `${n}ms`);

for (const line of readFileSync(0, 'utf8').split('\n').filter(Boolean)) {
  const { events, ...scenario } = JSON.parse(line);
  const [first, second] = createHash('sha256').update(line).digest();

  // Beam refuses a negative offset; one step more names the same windows.
  const { window } = scenario;
  if (window.offset?.startsWith('-'))
    window.offset = text(ms(window.offset) + ms(window.step ?? window.size));

  const panes = first % 2 ? 'accumulating' : 'discarding';
  const early = [0, 0, 0, 0, 1, 2, 2, 3][second % 8];
  console.log(JSON.stringify({ ...scenario, panes, ...(early > 0 && { early }), events }));
}
