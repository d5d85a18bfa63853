import { chromium } from '@playwright/test';
import type { CourseIndex } from '../../src/lesson/model';
import { launchOptions } from '../support/chromium';
import { startServer } from '../support/server';
import { median, p95, type Results } from './measure';

/** In the page: from the click on "Next: lesson N" to the frame that holds that lesson's text and lab. */
function moveOn(waitsForLab: boolean) {
  return new Promise<number>((resolve) => {
    const startMs = performance.now();
    const arrived = () =>
      document.querySelector('h1[data-step]:not([data-step=finished])') &&
      (!waitsForLab || document.querySelector('[data-lab]'));
    const observer = new MutationObserver(() => {
      if (!arrived()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - startMs)));
    });
    observer.observe(document.body, { childList: true, subtree: true });
    document.querySelector<HTMLElement>('a.next')!.click();
  });
}

export default async function lessons(results: Results) {
  const server = await startServer();
  const browser = await chromium.launch(launchOptions);
  try {
    const read = async (path: string) => (await fetch(`${server.url}/course/${path}.json`)).json();
    const all = ((await read('index')) as CourseIndex).modules.flatMap((module) => module.lessons);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${server.url}/glossary`);

    const samples = [];
    for (const [at, { id, steps }] of all.slice(0, -1).entries()) {
      // A fresh page at the last step of a lesson that is done, so that nothing of the next is there by luck.
      const lesson = { step: steps.at(-1), done: steps, finished: false, visitedMs: 1, texts: {}, cells: {} };
      const saved = JSON.stringify({ version: 1, lessons: { [id]: lesson }, review: {} });
      await page.evaluate((text) => localStorage.setItem('tidemark.progress', text), saved);
      await page.goto(`${server.url}/lessons/${id}`);
      await page.getByRole('button', { name: 'Finish' }).click();
      await page.waitForLoadState('networkidle');
      const next = await read(`lessons/${all[at + 1].id}`);
      samples.push(await page.evaluate(moveOn, Boolean(next.steps[0].scene)));
    }
    results.figure(`moving to the next lesson, median of ${samples.length}`, median(samples), 'ms', {
      atMost: 100,
    });
    results.figure('moving to the next lesson, p95', p95(samples), 'ms', { atMost: 100 });
  } finally {
    await browser.close();
    await server.stop();
  }
}
