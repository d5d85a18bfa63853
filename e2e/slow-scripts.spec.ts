import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures';

test.use({ reducedMotion: 'reduce' });

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

/** Keeps the matching scripts from arriving until the function that it returns is called. */
async function hold(page: Page, scripts: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(scripts, (route) => released.then(() => route.continue()));
  return release;
}

test('an engine applies as soon as it is chosen', async ({ page }) => {
  await page.goto('lab/windows?preset=sliding');
  const lateness = page.getByLabel('Allowed lateness, typed');
  await lateness.waitFor();
  await hold(page, '**/*.js');
  await page.getByLabel('Engine', { exact: true }).selectOption('spark');
  await lateness.fill('5');
  await lateness.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Spark has no allowed lateness');
});

test('a click on the plot counts, though the script that reads it comes later', async ({ page }) => {
  const release = await hold(page, '**/hands.*.js');
  await page.goto('lab/windows?preset=five-sales');
  await page.getByRole('region', { name: 'Completeness' }).waitFor();
  await page.getByRole('listbox', { name: 'Events, in order of arrival' }).getByText('[120, 180)').click();
  release();
  await expect(page.getByRole('region', { name: 'Why?' })).toContainText('Why has [120, 180) not fired?');
});

test('a repair is marked right, though the reviewer comes later', async ({ page }) => {
  const release = await hold(page, '**/report-*.js');
  await page.goto('lessons/capstone?step=repair-the-chain');
  for (const name of ['Give me a hint', 'Show the solution', 'Put it in the lab']) {
    await page.locator('[data-lab=budget]').waitFor();
    await press(page, name);
  }
  await press(page, 'Check my solution');
  release();
  await expect(page.getByText('You did it.')).toBeVisible();
});
