import type { Page } from '@playwright/test';
import { bundleForPage } from './bundle';

let client: Promise<string> | undefined;

/** Drives the product's own connection in a real page. It follows the topic `sales`, of three partitions. */
export async function learnerOn(page: Page, siteUrl: string) {
  await page.goto(siteUrl);
  await page.evaluate(await (client ??= bundleForPage('src/client/connect.ts')));
  await page.evaluate(() => {
    window.lab = window.bundled.connect();
    window.sales = window.lab.follow('sales');
    return window.lab.ensureTopic('sales', 3);
  });

  return {
    /** Resolves when the values are acknowledged. They go round the partitions. */
    send: (...values: string[]) =>
      page.evaluate((values) => {
        const records = values.map((value, index) => ({ partition: index % 3, key: null, value }));
        return window.lab.send('sales', records);
      }, values),

    /** Sends without pause, until the returned function is called. That gives all that was acknowledged. */
    async keepSending() {
      await page.evaluate(() => {
        window.sending = (async () => {
          const sent = [];
          while (!window.enough) {
            const records = [2, 0, 1].map((partition, at) => ({
              partition,
              key: null,
              value: `${sent.length + at}`,
            }));
            await window.lab.send('sales', records);
            sent.push(...records.map(({ value }) => value));
          }
          return sent;
        })();
      });
      return () =>
        page.evaluate(() => {
          window.enough = true;
          return window.sending;
        });
    },

    values: () => page.evaluate(() => window.sales.records.map(({ value }) => value)),
    records: () => page.evaluate(() => window.sales.records),
    status: () =>
      page.evaluate(() => {
        const { state, log, trouble, url, kafka } = window.lab;
        return { state, log, trouble, url, kafka };
      }),
  };
}
