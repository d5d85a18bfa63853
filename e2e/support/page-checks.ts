import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** Fails on anything that axe calls serious or critical. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`))).toEqual(
    [],
  );
}

export async function expectNoSidewaysScroll(page: Page) {
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
    .toBeLessThanOrEqual(page.viewportSize()!.width);
}

/** Where to aim the mouse, once the font and the panels that load on demand have stopped moving things. */
export async function settledBox(locator: Locator) {
  await locator.waitFor({ state: 'attached' });
  await locator.page().waitForLoadState('networkidle');
  await locator.scrollIntoViewIfNeeded();
  return (await locator.boundingBox())!;
}
