import { chromium, type Page } from '@playwright/test';
import { traceOf } from '../../src/core/kind';
import kind from '../../src/core/overload/kind';
import { experiment, retryStorm } from '../../src/core/overload/recipes';
import type { OverloadJson } from '../../src/core/overload/scenario';
import { launchOptions } from '../support/chromium';
import { staticHost } from '../support/static-host';
import { median, p95, type Results } from './measure';

const FRAME_MS = 16.7;

const calm: OverloadJson = { ...retryStorm, stalls: [], server: { work: '10ms', spread: '5ms' } };
const longRuns: Record<string, [OverloadJson, seconds: number]> = {
  'a retry storm': [retryStorm, 8400],
  'a calm server': [calm, 15_000],
  'looping clients with abort': [
    { ...experiment(0.05, 'abort'), load: { arrivals: 'closed', clients: 40 } },
    80_000,
  ],
};

async function open(page: Page, scenario: OverloadJson, title: string) {
  const buffer = Buffer.from(JSON.stringify({ ...scenario, title }));
  await page
    .getByLabel('Scenario file')
    .setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer });
  await page.getByRole('option', { name: title, exact: true }).waitFor({ state: 'attached' });
}

/** Enters each value in turn, and times it until the lab has the result laid out. */
const timeEdits = (page: Page, label: string, values: number[]) =>
  page.getByLabel(label, { exact: true }).evaluate(async (input: HTMLInputElement, values) => {
    const lab = document.querySelector('[aria-busy]')!;
    const samples = [];
    for (const value of values) {
      await new Promise(requestAnimationFrame);
      const startMs = performance.now();
      input.value = String(value);
      for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
      await Promise.resolve();
      if (lab.ariaBusy === 'true')
        await new Promise((done) =>
          new MutationObserver(done).observe(lab, { attributeFilter: ['aria-busy'] }),
        );
      lab.getBoundingClientRect();
      samples.push(performance.now() - startMs);
    }
    return samples;
  }, values);

export default async function (results: Results) {
  const host = await staticHost();
  const browser = await chromium.launch(launchOptions);
  try {
    // Short enough to keep the many-seed comparison, which has a worker of its own, out of sight.
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, serviceWorkers: 'block' });
    await page.goto(`${host.url}lab/overload/`);

    await open(page, { ...calm, duration: '125s' }, '10,000 requests');
    const rates = Array.from({ length: 120 }, (_, move) => 70 + (move % 21));
    const moves = await timeEdits(page, 'Calls', rates);
    results.figure('slider on a 10,000-request run, input to layout, p95', p95(moves), 'ms', {
      atMost: FRAME_MS,
    });

    for (const [name, [scenario, seconds]] of Object.entries(longRuns)) {
      await open(page, scenario, name);
      const { requestCount } = traceOf(kind, { ...scenario, duration: `${seconds}s` });
      const tookMs = median(
        await timeEdits(page, 'Calls arrive for, typed', [seconds + 2, seconds + 1, seconds]),
      );
      const size = `${(requestCount / 1e6).toFixed(1)} million`;
      results.figure(`${name}, ${size}, input to layout`, (requestCount * 1000) / tookMs, 'requests/s', {
        atLeast: 2_000_000,
      });
    }
  } finally {
    await browser.close();
    await host.close();
  }
}
