import type { Page } from '@playwright/test';

export async function turnOnProjector(page: Page) {
  await page.getByRole('button', { name: 'Menu', exact: true }).click();
  await page.getByRole('button', { name: 'Projector', exact: true }).click();
}
