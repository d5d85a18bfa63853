import { gzipSync } from 'node:zlib';
import { chromium, expect, type Browser, type Page } from '@playwright/test';
import { launchOptions } from '../support/chromium';
import { startServer } from '../support/server';
import type { Results } from './measure';

const GOAL = { atMost: 85 };

/** What each page must do to count as responding. */
const PAGES: Record<string, [path: string, responds: (page: Page) => Promise<void>]> = {
  'course page': [
    '/',
    async (page) => {
      await expect(page.getByRole('option', { name: 'milk, 58' })).toBeVisible();
      await page.getByRole('link', { name: 'Start the first lesson' }).click({ trial: true });
    },
  ],
  'lesson 1': [
    '/lessons/two-clocks',
    async (page) => {
      await page.getByRole('button', { name: 'Ada, at 22' }).click();
      await expect(
        page.getByRole('listbox', { name: 'Events' }).getByRole('option', { name: 'Ada' }),
      ).toBeVisible();
    },
  ],
};

/** Keeps the page from ever being idle until it is told, so whatever it fetches ahead cannot help it respond. */
function holdIdleWork() {
  const whenIdle = requestIdleCallback.bind(window);
  const released = new Promise((release) => addEventListener('release-idle', release));
  window.requestIdleCallback = (work) => (void released.then(() => whenIdle(work)), 0);
}

async function weigh(browser: Browser, url: string, responds: (page: Page) => Promise<void>) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  // Every script counts from the moment that it is asked for, needed or not.
  const sizes = new Map<string, Promise<number>>();
  page.on('request', (request) => {
    if (!request.url().endsWith('.js')) return;
    const body = request.response().then((response) => response!.body());
    sizes.set(
      request.url(),
      body.then((bytes) => gzipSync(bytes).length),
    );
  });
  async function soFar() {
    const bytes = await Promise.all(sizes.values());
    return { scripts: bytes.length, kB: bytes.reduce((sum, size) => sum + size, 0) / 1000 };
  }

  await page.addInitScript(holdIdleWork);
  await page.goto(url);
  await responds(page);
  const first = await soFar();
  await page.evaluate(() => dispatchEvent(new Event('release-idle')));
  for (let known = 0; known < sizes.size; await page.waitForTimeout(1000)) known = sizes.size;
  const idle = await soFar();
  await page.close();
  return { first, idle };
}

export default async function (results: Results) {
  const server = await startServer({ log: 'embedded' });
  const browser = await chromium.launch(launchOptions);
  try {
    for (const [name, [path, responds]] of Object.entries(PAGES)) {
      const { first, idle } = await weigh(browser, server.url + path, responds);
      results.figure(`${name}: gzipped JavaScript before it responds`, first.kB, 'kB', GOAL);
      results.figure(`${name}: scripts before it responds`, first.scripts, 'files');
      results.figure(`${name}: gzipped JavaScript once idle`, idle.kB, 'kB');
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}
