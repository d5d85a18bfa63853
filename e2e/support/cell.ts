import { expect, type Page } from '@playwright/test';

export const cellOf = (page: Page) => page.getByRole('group', { name: /^Code cell/ });

/** Replaces the text in Monaco by pasting, since typing would add indentation and closing brackets. */
export async function writeCode(page: Page, code: string) {
  const field = page.locator('[data-editor=monaco] textarea.inputarea');
  await field.focus();
  await page.keyboard.press('ControlOrMeta+a');
  await field.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, code);
}

/** Presses Run, after writing the code if there is any, and waits for the run to end. */
export async function runCell(page: Page, code?: string) {
  if (code !== undefined) await writeCode(page, code);
  const run = cellOf(page).getByRole('button', { name: 'Run', exact: true });
  await run.click();
  await expect(run).toHaveAttribute('aria-disabled', 'false', { timeout: 80_000 });
}

/** Opens a step of lesson 2, which has the terminal and each sort of cell. `site` ends in a slash. */
export async function openStep(page: Page, site: string, title: string) {
  await page.goto(`${site}lessons/late-sale`);
  await goToStep(page, title);
}

export async function goToStep(page: Page, title: string) {
  await page.getByRole('button', { name: new RegExp(`^Step \\d+: ${title}`) }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(title);
}
