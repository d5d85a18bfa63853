import { chromium, type Page } from '@playwright/test';
import type { WindowsJson } from '../../src/core/windows/scenario/schema';
import { launchOptions } from '../support/chromium';
import { startServer, whyNoKafka } from '../support/server';
import { inSandbox } from './in-sandbox';
import { median, p95, type Results } from './measure';

const SHAPES: Record<string, [WindowsJson['window'], keys: number]> = {
  'tumbling, 4 keys': [{ type: 'tumbling', size: '60s' }, 4],
  'sliding, 100 keys': [{ type: 'sliding', size: '60s', step: '20s' }, 100],
  'sessions, 1,000 keys': [{ type: 'session', gap: '30s' }, 1000],
};

const scenarioOf = (count: number, [window, keys]: (typeof SHAPES)[string]) => ({
  version: 1,
  kind: 'windows',
  window,
  allowedLateness: '10s',
  stream: { count, keys, every: '50ms', disorder: '40s', stragglers: { share: 0.01, delay: '3m' } },
});

/** Moves a slider once a frame, and times each move until its run is painted and the page laid out. */
const timeSlider = (page: Page, name: string, moves: number) =>
  page.getByRole('slider', { name }).evaluate(async (input: HTMLInputElement, moves) => {
    const samples = [];
    for (let move = 0; move < moves; move++) {
      await new Promise(requestAnimationFrame);
      const startMs = performance.now();
      input.value = String(1 + (move % 40));
      input.dispatchEvent(new Event('input', { bubbles: true }));
      await Promise.resolve();
      while (document.querySelector('progress')) await new Promise((done) => setTimeout(done));
      document.body.getBoundingClientRect();
      samples.push(performance.now() - startMs);
    }
    return samples;
  }, moves);

/** Zooms in with the wheel and then drags along the events, one move a frame. */
const framesPerSecond = (page: Page) =>
  page.getByRole('listbox').evaluate(async (plot) => {
    const FRAMES = 180;
    const box = plot.getBoundingClientRect();
    const at = (shift: number) => ({
      bubbles: true,
      view: window,
      clientX: box.x + box.width / 2 + 3 * shift,
      clientY: box.y + box.height / 2 + shift,
    });
    const startMs = await new Promise(requestAnimationFrame);
    let nowMs = startMs;
    for (let frame = -FRAMES / 2; frame < FRAMES / 2; frame++) {
      if (frame < 0) plot.dispatchEvent(new WheelEvent('wheel', { ...at(0), deltaY: -15, cancelable: true }));
      else plot.dispatchEvent(new MouseEvent(frame ? 'mousemove' : 'mousedown', at(frame)));
      nowMs = await new Promise(requestAnimationFrame);
    }
    plot.dispatchEvent(new MouseEvent('mouseup', at(0)));
    return Math.round((1000 * FRAMES) / (nowMs - startMs));
  });

/** Clicks the empty plot, and times it until the event has come back and the frame that draws it has begun. */
async function timeSend(page: Page, place: number): Promise<number> {
  const plot = page.getByRole('listbox');
  const timing = await plot.evaluateHandle((surface) => {
    const marks = () => surface.querySelectorAll('[role=option]').length;
    const before = marks();
    let startMs = 0;
    surface.addEventListener('pointerup', (event) => (startMs = event.timeStamp), { once: true });
    const elapsed = new Promise<number>((done) => {
      const observer = new MutationObserver(() => {
        if (marks() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - startMs));
      });
      observer.observe(surface, { childList: true, subtree: true });
    });
    return { elapsed };
  });
  const { width, height } = (await plot.boundingBox())!;
  // The bottom row is the last that a mark can reach, and this keeps to the left of those that do.
  await plot.click({ position: { x: width * (0.1 + 0.08 * (place % 8)), y: height - 42 } });
  return timing.evaluate(({ elapsed }) => elapsed);
}

async function timeSends(results: Results) {
  if (whyNoKafka) results.skipped(`${whyNoKafka}; events go through the embedded log`);
  const log = whyNoKafka ? 'embedded' : 'kafka';
  const server = await startServer({ log });
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${server.url}/lab/windows`);
    await page.getByRole('button', { name: 'Send 5 events' }).click();
    await page.getByRole('option', { name: 'eggs' }).waitFor();
    const sends = [];
    for (let place = 0; place < 60; place++) sends.push(await timeSend(page, place));
    results.figure(`send to drawn through ${log}, median`, median(sends), 'ms');
    results.figure(`send to drawn through ${log}, p95`, p95(sends), 'ms', { atMost: 50 });
  } finally {
    await browser.close();
    await server.stop();
  }
}

export default async function (results: Results) {
  await timeSends(results);
  await inSandbox('windows', async (page, openFile) => {
    async function open(title: string, scenario: object) {
      await openFile(scenario, title);
      await page.getByRole('button', { name: 'Fit' }).waitFor();
    }

    for (const [count, atMost] of [
      [10_000, 16],
      [100_000, 50],
    ]) {
      for (const [name, shape] of Object.entries(SHAPES)) {
        const title = `${count.toLocaleString('en')} events, ${name}`;
        await open(title, scenarioOf(count, shape));
        for (const slider of ['Allowed lateness', 'Max delay']) {
          const samples = await timeSlider(page, slider, 60);
          results.figure(`${title}: ${slider}, median`, median(samples), 'ms');
          results.figure(`${title}: ${slider}, p95`, p95(samples), 'ms', { atMost });
        }
        if (count === 100_000)
          results.figure(`${title}: zoom and pan`, await framesPerSecond(page), 'frames/s', { atLeast: 59 });
      }
    }

    await open('a million events', scenarioOf(1_000_000, SHAPES['sliding, 100 keys']));
    const stalls = await page.evaluateHandle(() => {
      const durations = [0];
      new PerformanceObserver((list) =>
        durations.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: 'longtask' });
      return durations;
    });
    results.figure(
      '1,000,000 events, sliding: a slider, median',
      median(await timeSlider(page, 'Max delay', 5)),
      'ms',
    );
    results.figure('1,000,000 events, sliding: longest stall', Math.max(...(await stalls.jsonValue())), 'ms');
  });
}
