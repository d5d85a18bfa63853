import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { expectAccessible, expectNoSidewaysScroll } from './support/page-checks';
import { turnOnProjector } from './support/top-bar';

const kinds = readdirSync('src/labs').filter((kind) => existsSync(`src/labs/${kind}/about.ts`));

test('preferences follow the system at first, then hold for every page', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('lab');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await page.getByRole('button', { name: 'Reading preferences' }).press('Enter');
  await page.getByLabel('Cream paper').check();
  await page.getByLabel('200%').check();
  await expectAccessible(page);

  await page.goto('glossary');
  await expect(page.getByRole('banner')).toHaveCSS('background-color', 'rgb(251, 245, 230)');
  await expect(page.locator('html')).toHaveCSS('font-size', '32px');
});

test('a clicker steps the lab on a projector', async ({ page }) => {
  await page.goto('lab/windows?preset=five-sales');
  await turnOnProjector(page);
  await expect(page.getByLabel('Position')).toHaveValue('5');
  await page.keyboard.press('PageUp');
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByLabel('Position')).toHaveValue('3');
});

for (const kind of kinds) {
  test(`the ${kind} lab can be read in the dark on a 320 px phone, as a plot and as a table`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
    await page.setViewportSize({ width: 320, height: 640 });
    await page.goto(`lab/${kind}`);
    await expect(page.getByRole('group', { name: 'Transport' })).toBeVisible();
    await expectNoSidewaysScroll(page);
    await page.getByRole('radio', { name: 'Table' }).first().check();
    await expect(page.getByRole('table').first()).toBeVisible();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });
}

test('the projector scales to its screen, so that a whole lab is in sight at 720 lines', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const lab of ['budget', 'overload', 'freshness', 'contract']) {
    await page.goto(`lab/${lab}`);
    await turnOnProjector(page);
    await expect(page.getByRole('region', { name: 'Why?' })).toBeInViewport({ ratio: 0.99 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
  }
});

test('the contract and freshness labs fit a projector, with the reason for what is pointed at', async ({
  page,
}) => {
  const why = page.getByRole('region', { name: 'Why?' });
  for (const [lab, target, reason] of [
    [
      'contract',
      page
        .getByRole('option', { name: /^prove/ })
        .locator('text')
        .last(),
      'Why the proof closes',
    ],
    ['freshness', page.getByRole('button', { name: /^stock,/ }), 'Why does stock lag'],
  ] as const) {
    await page.goto(`lab/${lab}`);
    await turnOnProjector(page);
    await expect(why).not.toContainText(reason);
    await target.hover();
    await expect(why).toContainText(reason);
    await expect(why).toBeInViewport({ ratio: 1 });
    await page.mouse.move(0, 0);
    await expect(why).not.toContainText(reason);
  }
});
