import { expect, test } from './support/fixtures';
import { expectAccessible } from './support/page-checks';

const card = (page, name) => page.getByRole('region', { name, exact: true });
const row = (table, name) => table.getByRole('row').filter({ hasText: name });

async function type(page, label, text) {
  const field = page.getByLabel(`${label}, typed`);
  await field.fill(text);
  await field.press('Enter');
}

test('a queue ages past the timeout, says why, and is mended by a bound', async ({ page }) => {
  await page.goto('lab/overload');
  const position = page.getByRole('slider', { name: 'Position' });
  const plot = card(page, 'Requests').locator('[data-plot]');
  await position.fill('6450');
  await expect(plot).toContainText('13 waiting, 1 expired');
  const picture = await plot.innerText();
  await position.fill('200');
  await position.fill('6450');
  expect(await plot.innerText()).toBe(picture);

  await expect(card(page, 'Why?')).toContainText('Why was request 64 answered too late?');
  await page.getByRole('application').press('ArrowDown');
  await expect(card(page, 'Why?')).toContainText('Request 65 is being served');
  await card(page, 'Requests').getByLabel('Table').check();
  await expect(row(card(page, 'Requests'), 'call 55')).toContainText('answered too late');

  await page.getByLabel('Bounded queue', { exact: true }).check();
  await expect(card(page, 'The whole run')).toContainText(/of work wasted\s*0%\s*was 55%/);
});

test('the queue’s chart agrees with the picture and with the totals', async ({ page }) => {
  await page.goto('lab/overload');
  await page.getByRole('slider', { name: 'Position' }).press('End');
  await expect(card(page, 'Requests')).toContainText('19 waiting');
  await expect(card(page, 'Over time')).toContainText(/waiting 19\s*longest 20/);
  await expect(card(page, 'The whole run')).toContainText(/longest queue\s*20/);
});

test('the experiment shows published figures beside simulated ones', async ({ page }) => {
  await page.goto('lab/overload?preset=experiment');
  const experiment = card(page, 'The shedding experiment');
  await experiment.scrollIntoViewIfNeeded();
  await expect(experiment.getByRole('link')).toHaveText('CGA1123/loadshedding-experiment-ruby');
  await expect(row(experiment, '86.2%')).toContainText(/9\.6%.*86\.2%.* 4%.* 46%.* 81%/s);
  await expectAccessible(page);
});

test('a defence is picked from the comparison and ends the storm', async ({ page }) => {
  await page.goto('lab/overload?preset=slow-storm');
  const comparison = card(page, 'Defences compared');
  await comparison.scrollIntoViewIfNeeded();
  await expect(row(comparison, 'Backoff')).toContainText('never');
  await expect(row(comparison, /No retries/)).toContainText(/15\.5\ss/);
  await comparison.getByRole('button', { name: 'Use No retries' }).click();
  await expect(card(page, 'The whole run')).toContainText(/15\.5\ss\s*was never/);
});

test('a long run goes to a worker, and one past the limit is refused', async ({ page }) => {
  const workers: string[] = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  await page.goto('lab/overload');
  await type(page, 'Calls', '5');
  await type(page, 'Calls arrive for', '12h');
  await expect(card(page, 'The whole run')).toContainText('in time, of 216,000');
  expect(workers).not.toEqual([]);
  await type(page, 'Calls arrive for', '10h');
  await expect(card(page, 'The whole run')).toContainText('in time, of 180,000');
  await type(page, 'Calls arrive for', '12h');

  await type(page, 'Calls', '500');
  await expect(page.getByRole('alert')).toContainText('the limit is 5,000,000 requests');
  await expect(card(page, 'The whole run')).toContainText('in time, of 216,000');
});

test('the storm is shortened to before its measuring began, and its charts are tall enough to read', async ({
  page,
}) => {
  await page.goto('lab/overload?preset=storm');
  await type(page, 'Calls arrive for', '40');
  await expect(card(page, 'The whole run')).toContainText(/succeed from 20\ss/);
  await type(page, 'Measure from', '50');
  await expect(page.getByRole('alert')).toContainText('“Measure from” must be less than “Calls arrive for”');

  await page.getByRole('button', { name: 'Latency' }).click();
  const chart = await page.getByRole('img', { name: 'Latency over time' }).boundingBox();
  expect(chart!.height).toBeGreaterThan(150);
});

test('it fits the presenter, down to the foot of its charts', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('present');
  await page.getByText('Overload', { exact: true }).last().click();
  await expect(page.getByRole('img', { name: 'Queue length over time' })).toBeInViewport({ ratio: 0.99 });
});

test('it fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto('lab/overload?preset=experiment');
  await expect(card(page, 'Requests')).toContainText('expired');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
