import { expect, test } from './support/fixtures';
import { expectAccessible, settledBox } from './support/page-checks';

const card = (page, name) => page.getByRole('region', { name, exact: true });
const why = (page) => card(page, 'Why?');
const lane = (page, id) =>
  page.getByRole('group', { name: 'Timeline' }).getByRole('button', { name: new RegExp(`^${id},`) });
const box = (page, id) => page.getByRole('button', { name: new RegExp(`^Node ${id},`) });

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

async function pointIn(locator, across = 0.5) {
  const { x, y, width, height } = await settledBox(locator);
  return { x: x + width * across, y: y + height / 2 };
}

test('the join of 7 s and 11 s waits for the slower frontier, step by step', async ({ page }) => {
  await page.goto('lab/freshness?preset=seven-eleven');
  await expect(why(page)).toContainText('Why does paid lag 17 s?');
  await expect(why(page)).toContainText('payments only passes 56 s at 66 s');

  const timeline = card(page, 'Data through the pipeline');
  await timeline.getByLabel('Table').check();
  await page.getByRole('slider', { name: 'Position' }).fill('630');
  const paid = timeline.getByRole('row', { name: /^paid/ });
  await expect(paid).toContainText(/55\ss\s*not yet/);
  await page.getByRole('button', { name: 'Step forward' }).click();
  await expect(paid.getByRole('cell').nth(3)).toHaveText('66 s');

  await page.getByRole('slider', { name: 'Arrival to follow' }).press('End');
  await expect(why(page)).toContainText('Why does paid lag 7 s?');
});

test('a stall is dragged in, keyed along, and undone', async ({ page }) => {
  await page.goto('lab/freshness?preset=seven-eleven');
  await drag(page, await pointIn(lane(page, 'orders'), 0.45), await pointIn(lane(page, 'orders'), 0.8));
  await expect(card(page, 'Lag by node')).toContainText('The slow hop is orders');

  const stall = page.getByRole('slider', { name: /^Stall 1 of orders/ });
  const fromMs = Number(await stall.getAttribute('aria-valuenow'));
  await stall.press('ArrowLeft');
  await expect(stall).toHaveAttribute('aria-valuenow', String(fromMs - 1000));
  await stall.press('Delete');
  await expect(lane(page, 'orders')).toBeFocused();
  await expect(lane(page, 'paid')).toHaveAccessibleName(/lags 17\ss/);

  await page.getByRole('button', { name: /^Stall orders for/ }).click();
  await expect(stall).toBeVisible();
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(stall).toHaveCount(0);
});

test('the graph and the bars name the same slow hop, for one arrival and for the mean', async ({ page }) => {
  await page.goto('lab/freshness?preset=own-stall');
  const tagged = page.getByRole('button', { name: /^Node .*, the slow hop$/ });
  await expect(tagged).toHaveAccessibleName(/^Node paid,/);
  await page.getByRole('radio', { name: 'Mean' }).check();
  await expect(card(page, 'Lag by node')).toContainText(
    /The slow hop is paid: it adds 35\ss, for the arrival at 29\ss/,
  );
  await expect(tagged).toHaveAccessibleName(/^Node paid,/);
});

test('a stall is blamed on its node, though the newest node never meets it', async ({ page }) => {
  await page.goto('lab/freshness');
  await box(page, 'sellable').click();
  await page.getByRole('button', { name: /^Stall sellable for/ }).click();
  await box(page, 'orders').click();
  await page.getByRole('button', { name: 'Add a node' }).click();
  await page.getByRole('button', { name: 'Index', exact: true }).click();
  await expect(box(page, 'sellable')).toHaveAccessibleName(/the slow hop$/);
  await expect(card(page, 'Lag by node')).toContainText(/sellable: it adds .* on the way to dashboard/);
});

test('nodes are added and linked, and a cycle is refused by name', async ({ page }) => {
  await page.goto('lab/freshness');
  const port = (id) => pointIn(page.locator(`[data-port="${id}"]`));
  await drag(page, await port('dashboard'), await pointIn(box(page, 'priced')));
  await expect(page.getByRole('alert')).toContainText('makes a cycle');

  await page.getByRole('button', { name: 'Add a node' }).click();
  await page.getByRole('button', { name: 'Source', exact: true }).click();
  await drag(page, await port('source1'), await pointIn(box(page, 'priced')));
  await expect(box(page, 'priced')).toHaveAccessibleName(/join/);

  await box(page, 'priced').focus();
  await page.getByRole('switch', { name: 'source1' }).uncheck();
  await expect(box(page, 'priced')).toHaveAccessibleName(/view/);
});

test('a pipeline is built from nothing, and a renamed node stays picked', async ({ page }) => {
  await page.goto('lab/freshness?preset=blank');
  await page.getByRole('button', { name: 'Remove source1' }).click();
  await expect(page.getByRole('alert')).toHaveText('A pipeline needs at least one node.');
  await page.getByRole('button', { name: 'Add a node' }).click();
  await page.getByRole('button', { name: 'View', exact: true }).click();
  await box(page, 'source1').click();
  await page.getByLabel('Name', { exact: true }).fill('clicks');
  await page.keyboard.press('Enter');
  await expect(box(page, 'clicks')).toHaveAttribute('aria-pressed', 'true');

  await page.getByLabel('Delay, typed').fill('2');
  await lane(page, 'view1').click();
  await expect(box(page, 'clicks')).toHaveAccessibleName(/lags 7\ss/);
  await expect(page.getByLabel('Delay, typed')).toHaveValue('0');
});

test('it fits a phone, and axe finds nothing', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto('lab/freshness?preset=own-stall');
  await expect(lane(page, 'paid')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await expectAccessible(page);
});
