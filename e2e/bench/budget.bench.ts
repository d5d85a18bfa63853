import { chromium } from '@playwright/test';
import { exampleChain } from '../../src/core/budget/example';
import kind from '../../src/core/budget/kind';
import type { BudgetJson, HopJson } from '../../src/core/budget/schema';
import { traceOf } from '../../src/core/kind';
import { HOPS_PATH, measuredRun } from '../../src/protocol/hops';
import { launchOptions } from '../support/chromium';
import { startServer, type TestServer } from '../support/server';
import { median, p95, timings, type Results } from './measure';

const nested = (depth: number, hop: Omit<HopJson, 'name'>, budget: string): BudgetJson => ({
  version: 1,
  kind: 'budget',
  budget,
  requests: 10_000,
  calls: Array.from({ length: depth }).reduce<HopJson[]>(
    (calls, _, nth) => [{ ...hop, name: `hop-${depth - nth}`, calls }],
    [],
  ),
});

const steady = { network: '5ms', work: '40ms', workP99: '200ms', margin: '20ms' };
const chains = {
  'log-normal work': nested(10, steady, '3s'),
  'three tails, failures and a tight budget': nested(
    10,
    { ...steady, networkP99: '30ms', queue: '5ms', queueP99: '80ms', failureRate: 0.01 },
    '900ms',
  ),
};

async function realRuns(results: Results, server: TestServer) {
  const lab = await server.newLab();
  const scenarios: Record<string, BudgetJson> = {
    deadline: exampleChain,
    remaining: { ...exampleChain, propagation: 'remaining' },
    timeout: { ...exampleChain, propagation: 'timeout' },
    '30 hops deep': { ...nested(30, { network: '5ms', work: '20ms' }, '3s'), requests: 1 },
  };
  for (const [name, scenario] of Object.entries(scenarios)) {
    const response = await fetch(lab + HOPS_PATH, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(scenario),
    });
    const { attempts } = traceOf(kind, scenario).request;
    const gaps = measuredRun.parse(await response.json()).hops.flatMap(({ key, startMs, exitMs }) => {
      const twin = attempts.find((attempt) => attempt.key === key)!;
      return [startMs - twin.startMs!, exitMs - twin.exitMs!].map(Math.abs);
    });
    results.figure(`real run against simulation, ${name}, worst hop`, Math.max(...gaps), 'ms', {
      atMost: 25,
    });
  }
}

async function sliders(results: Results, server: TestServer) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    for (const preset of ['chain', 'retries', 'fan-out', 'hungry']) {
      await page.goto(`${server.url}/lab/budget?preset=${preset}`);
      if (preset === 'hungry') {
        await page.getByLabel('10,000', { exact: true }).click();
        await page.getByText('Over 10,000 requests', { exact: true }).first().waitFor();
      }
      const moves = await page
        .getByRole('slider', { name: 'Budget', exact: true })
        .evaluate(async (track: HTMLInputElement) => {
          const samples = [];
          for (let move = 0; move < 100; move++) {
            await new Promise(requestAnimationFrame);
            const startMs = performance.now();
            track.stepUp(move % 40 < 20 ? -1 : 1);
            track.dispatchEvent(new Event('input', { bubbles: true }));
            await Promise.resolve();
            document.body.getBoundingClientRect();
            samples.push(performance.now() - startMs);
          }
          return samples;
        });
      results.figure(`budget slider on the preset ${preset}, input to layout, p95`, p95(moves), 'ms', {
        atMost: 16.7,
      });
    }
  } finally {
    await browser.close();
  }
}

export default async function (results: Results) {
  for (const [name, scenario] of Object.entries(chains)) {
    const samples = await timings(15, (seed) => traceOf(kind, { ...scenario, seed }));
    results.figure(`10,000 requests through ten hops, ${name}`, median(samples), 'ms', { atMost: 50 });
  }
  const server = await startServer();
  try {
    await realRuns(results, server);
    await sliders(results, server);
  } finally {
    await server.stop();
  }
}
