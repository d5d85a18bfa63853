import { chromium, type Browser } from '@playwright/test';
import type { CourseIndex } from '../../src/lesson/model';
import { launchOptions } from '../support/chromium';
import { startServer } from '../support/server';
import { median, type Results } from './measure';

const NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const CPU_SLOWDOWN = 4;
const VISITS = 3;

/**
 * Runs in the page. The text shows with the first paint, if the step was there by then. The lesson works once a frame
 * has been drawn in which the script's own step, and the plot if it has one, are there.
 */
function watch(hasLab: boolean) {
  const frameWith = (isThere: () => unknown) =>
    new Promise<number>((drawn) => {
      const look = () =>
        isThere() ? setTimeout(() => drawn(performance.now())) : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  const painted = new Promise<number>((seen) =>
    new PerformanceObserver((list) =>
      list.getEntriesByName('first-contentful-paint').forEach(({ startTime }) => seen(startTime)),
    ).observe({ type: 'paint', buffered: true }),
  );
  const hasPlot = () => document.querySelector('[data-lab] :is(canvas, svg:not([aria-hidden]))');
  const moments = Promise.all([
    painted,
    frameWith(() => document.querySelector('h1[data-step] ~ .prose')),
    frameWith(() => document.querySelector('h1[data-step]:not(#prerendered *)') && (!hasLab || hasPlot())),
  ]);
  Object.assign(window, { moments });
}

async function visit(browser: Browser, url: string, hasLab: boolean) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', NETWORK);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.addInitScript(watch, hasLab);
  await page.goto(url, { waitUntil: 'commit' });
  const figures = await page.evaluate(async () => {
    const [paintedMs, writtenMs, worksMs] = await (window as unknown as { moments: Promise<number[]> })
      .moments;
    const fetched = (performance.getEntries() as PerformanceResourceTiming[]).filter(
      ({ transferSize, responseEnd }) => transferSize && responseEnd <= worksMs,
    );
    const kB = fetched.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000;
    return { textMs: Math.max(paintedMs, writtenMs), worksMs, kB, requests: fetched.length };
  });
  await page.close();
  return figures;
}

/** A cold visit, on a slow network and a slow device, to the first lesson of each module. */
export default async function (results: Results) {
  const server = await startServer({ log: 'embedded' });
  const browser = await chromium.launch(launchOptions);
  const read = async (file: string) => (await fetch(`${server.url}/course/${file}.json`)).json();
  try {
    const { modules }: CourseIndex = await read('index');
    for (const { id } of modules.map(({ lessons }) => lessons[0])) {
      const hasLab = Boolean((await read(`lessons/${id}`)).steps[0].scene);
      const visits: Awaited<ReturnType<typeof visit>>[] = [];
      while (visits.length < VISITS) visits.push(await visit(browser, `${server.url}/lessons/${id}`, hasLab));
      const usual = (figure: keyof (typeof visits)[0]) => median(visits.map((each) => each[figure]));
      results.figure(`${id}: text shows`, usual('textMs'), 'ms', { atMost: 800 });
      results.figure(`${id}: plot and question work`, usual('worksMs'), 'ms', { atMost: 2000 });
      results.figure(`${id}: downloaded by then`, usual('kB'), 'kB');
      results.figure(`${id}: requests by then`, usual('requests'), 'files');
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}
