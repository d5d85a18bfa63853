import { expect, test } from './support/fixtures';
import { expectAccessible, settledBox } from './support/page-checks';

const card = (page, name) => page.getByRole('region', { name, exact: true });
const mark = (page, name) => page.getByRole('option', { name: new RegExp(`^${name} at`) });
const audited = (page) => card(page, 'Audit log').locator('tbody tr');

test('the steps fill the audit log, and another rule picks another winner', async ({ page }) => {
  await page.goto('lab/contract');
  await expect(audited(page)).toHaveText([/trades refused d: partition_closed/, /c replaced a in last/]);

  await page.getByRole('slider', { name: 'Position' }).fill('2');
  await page.getByRole('button', { name: 'Step forward' }).click();
  await expect(card(page, 'Why?')).toContainText('it loses to c, whose offset is greater');
  await expect(audited(page)).toHaveCount(1);
  await expect(card(page, 'Registry')).toContainText('3 accepted, last 1.9 s at 10 s');

  const projection = card(page, 'Registry').getByRole('button', { name: /^last/ });
  await projection.click();
  await page.getByLabel('ingested').check();
  await expect(projection).toContainText('has b');
});

test('a proof is dragged and keyed through the order, and a write across the buckets', async ({ page }) => {
  await page.goto('lab/contract');
  const proof = await settledBox(mark(page, 'prove d1'));
  const second = await settledBox(mark(page, 'write c'));
  await page.mouse.move(proof.x + 12, proof.y + 12);
  await page.mouse.down();
  await page.mouse.move(proof.x + 12, second.y + 12, { steps: 6 });
  await page.mouse.up();
  await expect(audited(page)).toHaveText([/refused d/, /refused b/, /refused c/]);

  await mark(page, 'prove d1').focus();
  for (let row = 0; row < 3; row++) await page.keyboard.press('Alt+ArrowDown');
  await expect(audited(page)).toHaveText([/d replaced c/, /c replaced a/]);

  await page.keyboard.press('ArrowUp');
  await expect(mark(page, 'write d')).toBeFocused();
  await page.keyboard.press('Shift+ArrowRight');
  await expect(card(page, 'Why?')).toContainText('first in the bucket from 2 s');
});

test('a bad edit is refused in place, and the table has every reason', async ({ page }) => {
  await page.goto('lab/contract');
  await card(page, 'Steps').getByLabel('Table').check();
  await expect(card(page, 'Steps').getByRole('row').last()).toContainText('capture boundary, 10 s');
  await page.getByRole('button', { name: 'write a' }).click();
  await page.getByLabel('Offset', { exact: true }).fill('first');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('“Offset” must be a number');
  await expect(audited(page)).toHaveCount(2);
});

test('a typed value goes to its own step, though another mark is clicked next', async ({ page }) => {
  await page.goto('lab/contract');
  for (const next of ['write b', 'prove d1']) {
    const offset = String(next.length);
    await mark(page, 'write a').click();
    await page.getByLabel('Offset', { exact: true }).fill(offset);
    await mark(page, next).click();
    await expect(mark(page, next)).toHaveAttribute('aria-selected', 'true');
    await expect(mark(page, 'write a')).toContainText(`offset ${offset}`);
    await expect(mark(page, 'write b')).toContainText('offset 2');
  }
});

test('it fits a phone, and axe finds nothing', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto('lab/contract?preset=three-rules');
  await page.getByLabel('Column').selectOption('by-event');
  await expect(card(page, 'Steps')).toContainText('c wins');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await expectAccessible(page);
});
