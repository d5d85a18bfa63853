import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/fixtures';

const card = (page, name) => page.getByRole('region', { name, exact: true });
const mark = (page, name) => page.getByRole('option', { name: new RegExp(`^${name},`) });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

async function addEvent(page, time, side?) {
  await press(page, 'Add');
  if (side) await page.getByRole('radio', { name: side }).check();
  await page.getByLabel('Event time (s)').fill(time);
  await press(page, 'Add the event');
}

test('a pair waits for the slower side, which the pointer and the keys can move', async ({ page }) => {
  await page.goto('lab/join?preset=slow-side');
  const plot = page.getByRole('listbox', { name: /^Events of both sides/ });
  await expect(plot).toContainText(/watermark 12\ss, the slower/);
  await expect(card(page, 'Pairs')).toContainText('No pair has come out.');

  // Dragged into the other lane, the last order becomes a payment, and the orders are the slower side.
  const [from, to] = [await mark(page, 'order-bo').boundingBox(), await mark(page, 'pay-ann').boundingBox()];
  await page.mouse.move(from.x + 14, from.y + 14);
  await page.mouse.down();
  await page.mouse.move(from.x + 14, to.y + 14, { steps: 4 });
  await page.mouse.up();
  await expect(plot).toContainText(/watermark 10\ss, the slower/);
  await page.keyboard.press('s');
  await page.keyboard.press('ArrowRight');
  await expect(mark(page, 'order-bo')).toHaveAccessibleName(/orders, 131\ss/);

  await addEvent(page, '60', 'payments');
  await expect(mark(page, 'order-ann')).toHaveAccessibleName(/, paired$/);
  await press(page, 'Explain pair A');
  await expect(card(page, 'Why?')).toContainText('took the slower side’s watermark to 60');
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Table' }).check();
  await press(page, 'Remove e4');
  await expect(card(page, 'Pairs')).toContainText('No pair has come out.');
  await expectAccessible(page);
});

test('a join reads two topics back in the order that they were sent', async ({ page }) => {
  await page.goto('lab/join?preset=topics');
  await press(page, 'Send 7 events');
  await expect(card(page, 'Pairs').locator('tbody tr')).toHaveText([/order-ann\s*pay-ann\s*order-cy/]);
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(7);
  await press(page, 'shop-right');
  await expect(page.getByRole('dialog').locator('tbody tr')).toHaveText([
    /22 pay-ann/,
    /68 pay-bo/,
    /95 pay-cy/,
  ]);
});

test('a request to the learner’s topic is flagged stale until it can wait for the window', async ({
  page,
}) => {
  await page.goto('lab/query?preset=topic');
  const response = card(page, 'Response');
  await expect(response).toContainText('not-ready');
  await press(page, 'Send 5 events');
  await expect(response).toContainText(
    /stale\s*true\s*served_at\s*123.8\ss\s*window_close_time\s*60\ss\s*deadline_remaining_ms\s*200/,
  );
  await expectAccessible(page);

  const deadline = page.getByRole('slider', { name: 'Deadline on the plot' });
  await deadline.press('Shift+ArrowRight');
  await deadline.press('Shift+ArrowRight');
  await expect(response).toContainText(/stale\s*false\s*served_at\s*125\ss\s*window_close_time\s*120\ss/);
});
