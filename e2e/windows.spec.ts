import type { Page } from '@playwright/test';
import { runCell } from './support/cell';
import { tidemark } from './support/command';
import { expect, test } from './support/fixtures';
import { expectAccessible, settledBox } from './support/page-checks';

test.use({ reducedMotion: 'reduce' });

const plotOf = (page: Page) => page.getByRole('listbox', { name: 'Events, in order of arrival' });
const markOf = (page: Page, name: string) => plotOf(page).getByRole('option', { name });
const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function open(page: Page, preset: string) {
  await page.goto(`lab/windows?preset=${preset}`);
  await expect(page.getByRole('listbox').first().getByRole('option').first()).toBeAttached();
}

async function type(page: Page, label: string, text: string) {
  await page.getByLabel(`${label}, typed`).fill(text);
  await page.keyboard.press('Enter');
}

async function centreOf(page: Page, name: string) {
  const { x, y, width, height } = await settledBox(markOf(page, name));
  return { x: x + width / 2, y: y + height / 2 };
}

test('lateness decides what is dropped, and each event, window and row says why', async ({ page }) => {
  await open(page, 'five-sales');
  const why = card(page, 'Why?');
  await expect(why).toContainText(/its window closed at 120 \+ 5 = 125\ss/);
  await expect(card(page, 'Completeness')).toContainText('keeps 80%');

  await page.getByRole('slider', { name: 'Allowed lateness' }).press('ArrowRight');
  await expect(markOf(page, 'eggs')).toHaveAccessibleName(/late, counted/);
  await expect(plotOf(page)).toContainText('was dropped');
  await expect(card(page, 'Completeness')).toContainText('keeps 100%');

  await plotOf(page).getByText('[120, 180)').click();
  await expect(why).toContainText('Why has [120, 180) not fired?');
  await card(page, 'Emitted rows').getByRole('button', { name: 'B [0, 60)' }).click();
  await expect(why).toContainText('Milk came after the window’s end but before it closed');

  await page.getByRole('button', { name: 'Restart' }).click();
  await page.getByRole('button', { name: 'Step forward' }).click();
  await expect(plotOf(page).getByRole('option')).toHaveCount(1);
  await expect(card(page, 'Emitted rows')).toContainText('No row yet');
});

test('the missing row is explained where it is looked for, at every position', async ({ page }) => {
  await open(page, 'silent');
  const why = card(page, 'Why?');
  await card(page, 'Emitted rows').getByRole('button', { name: 'Why is there no row?' }).click();
  await expect(why).toContainText(/\[0, 60\) holds 2 events.*Partition 1 holds it open/);
  await expect(why).toContainText(/An event at 60\ss or later in partition 1 would release it/);

  await page.getByRole('button', { name: 'Restart' }).click();
  await expect(why).toContainText('No event has arrived');
  await page.getByRole('button', { name: 'Step forward' }).click();
  await expect(why).toContainText('in each of partitions 0 and 1');
  await card(page, 'Events').getByRole('button', { name: /pasta/ }).click();
  await expect(why).toContainText('Why is pasta on time?');
});

test('a locked prediction does not offer the reason for a missing row', async ({ page }) => {
  await page.goto('lessons/closing-a-window?step=rush-hour');
  const ask = card(page, 'Emitted rows').getByRole('button', { name: /^Why is there no/ });
  await expect(card(page, 'Emitted rows')).toBeVisible();
  await expect(card(page, 'Why?')).toBeVisible();
  await expect(ask).toHaveCount(0);
  await page.getByText('Only the skater: it comes later').click();
  await page.getByRole('button', { name: 'Test my prediction' }).click();
  await expect(ask).toBeVisible();
});

test('the command says why there is no row, in its tables and its JSON', () => {
  const file = 'src/core/windows/fixtures/no-row-why.json';
  const release = 'An event at 45 s or later would release it.';
  expect(tidemark(['run', file]).stdout).toContain(release);
  expect(JSON.parse(tidemark(['run', file, '--json']).stdout).noRow.why).toContain(release);
});

test('rows that replace each other show both totals', async ({ page }) => {
  await open(page, 'five-sales');
  await expect(card(page, 'Emitted rows')).toContainText('Rows replace each other: sum 4, true total 3');
});

test('events are moved, reordered, added and removed by pointer, keys and table', async ({ page }) => {
  await open(page, 'five-sales');
  await expect(page.getByRole('slider', { name: 'Size' })).toBeVisible();
  const [eggs, rice, milk] = await Promise.all(['eggs', 'rice', 'milk'].map((name) => centreOf(page, name)));
  await page.mouse.move(eggs.x, eggs.y);
  await page.mouse.down();
  await page.mouse.move(rice.x, eggs.y, { steps: 3 });
  await expect(markOf(page, 'eggs')).toHaveAccessibleName(/125\ss, on time/);
  await page.mouse.up();

  await page.keyboard.press('Shift+ArrowLeft');
  await expect(markOf(page, 'eggs')).toHaveAccessibleName(/115\ss, dropped/);
  await page.keyboard.press('Alt+ArrowUp');
  await expect(markOf(page, 'eggs')).toHaveAccessibleName(/115\ss, on time/);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Delete');
  await expect(markOf(page, 'rice')).toHaveCount(0);

  await page.mouse.click(rice.x, milk.y);
  await expect(markOf(page, 'tea')).toHaveAccessibleName(/125\ss/);

  await card(page, 'Events by window').getByText('Table', { exact: true }).click();
  await page.getByLabel('Event time of pasta').fill('2m');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('row', { name: /^pasta/ })).toContainText('[120, 180)');
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(page.getByRole('row', { name: /^eggs/ })).toContainText('dropped');
});

test('a refused value gets its reason beside the field, and the lab keeps its state', async ({ page }) => {
  await open(page, 'sliding');
  for (const [label, text, reason] of [
    ['Max delay', 'abc', '“abc” is not a time'],
    ['Size', '0', '“Size” must be more than 0'],
    ['Step', '1ms', 'in 60,000 windows'],
  ]) {
    await type(page, label, text);
    await expect(page.getByRole('alert').filter({ hasText: reason })).toBeVisible();
  }
  await expect(plotOf(page)).toContainText('[20, 80) · 4');

  await page.getByLabel('Engine', { exact: true }).selectOption('spark');
  await expect(page.getByLabel('Engine', { exact: true })).toHaveValue('spark');
  await type(page, 'Allowed lateness', '5');
  await expect(page.getByRole('alert').filter({ hasText: 'Spark has no allowed lateness' })).toBeVisible();
});

test('an idle timeout frees the window that a silent partition holds', async ({ page }) => {
  await open(page, 'silent');
  await plotOf(page).getByText('[0, 60)').click();
  await expect(card(page, 'Why?')).toContainText('Partition 1 holds it open');
  await type(page, 'Idle timeout', '90');
  await expect(card(page, 'Partitions')).toContainText('idle, left out');
  await expect(card(page, 'Emitted rows')).toContainText(/\[0, 60\) *2 *time passing/);
});

test('re-fired rows are counted twice downstream until they are retracted', async ({ page }) => {
  await open(page, 'refire');
  await expect(card(page, 'Downstream sum')).toContainText('3 too many');
  await page.getByLabel('Late policy').selectOption('retract');
  await expect(card(page, 'Downstream sum')).not.toContainText('too many');
});

test('engines are compared, with their first parting and their own code', async ({ page }) => {
  await open(page, 'engines');
  await page.getByRole('button', { name: 'They first part at pasta' }).click();
  await expect(card(page, 'Kafka Streams')).toContainText('1 row, 0 dropped');
  await expect(card(page, 'Flink')).toContainText('0 rows, 0 dropped');
  await card(page, 'Compare engines').getByText('Code', { exact: true }).click();
  await expect(card(page, 'Kafka Streams')).toContainText('ofSizeAndGrace');

  const engines = page.getByRole('group', { name: 'Engines, two to four' });
  for (const name of ['Spark', 'Beam', 'Textbook']) await engines.getByRole('button', { name }).click();
  await expect(engines.getByRole('button', { pressed: true })).toHaveText([
    'Textbook',
    'Flink',
    'Kafka Streams',
  ]);
  await expect(card(page, 'Spark')).toHaveCount(0);
});

test('a long run is painted, zooms, and still explains each event', async ({ page }) => {
  await open(page, 'large');
  const picture = () => page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const whole = await picture();
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect.poll(picture).not.toBe(whole);
  await plotOf(page).press('Home');
  await expect(card(page, 'Why?')).toContainText('Why is #0 on time?');
  await plotOf(page).press('0');
  await expect.poll(picture).toBe(whole);
});

test('a link shows the event, the key and the view that its sender had picked', async ({ page, browser }) => {
  await open(page, 'keys');
  const first = plotOf(page).getByRole('option').first();
  await first.click();
  await page.getByLabel('Key to show').selectOption({ index: 1 });
  await page.getByRole('button', { name: 'Totals', exact: true }).click();
  const seen = async (page: Page) => [
    await card(page, 'Why?').innerText(),
    await page.getByLabel('Key to show').inputValue(),
    await card(page, 'Totals').innerText(),
  ];
  await expect(first).toHaveAttribute('aria-selected', 'true');
  const sent = await seen(page);
  await page.getByRole('button', { name: 'Share' }).click();
  const link = page.getByRole('dialog').getByRole('textbox').first();
  await expect(link).toHaveValue(/#s1\./);
  const other = await browser.newPage();
  await other.goto(await link.inputValue());
  expect(await seen(other)).toEqual(sent);
  await other.close();
});

test('a refusal that is about the events names the control and the event', async ({ page }) => {
  await open(page, 'silent');
  await type(page, 'Partitions', '1');
  await expect(page.getByRole('alert')).toContainText(/The partition of event \d must be below “Partitions”/);
});

test('axe finds nothing serious in the plot, the panels, the table or the form', async ({ page }) => {
  await open(page, 'five-sales');
  for (const name of ['Totals', 'Partitions', 'Downstream sum', 'Output topics', 'Code']) {
    await page.getByRole('button', { name, exact: true }).click();
    await expect(card(page, name)).toBeVisible();
  }
  await expectAccessible(page);
  await card(page, 'Events by window').getByText('Table', { exact: true }).click();
  await expect(page.getByLabel('Event time of pasta')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByLabel('Event time (s)', { exact: true })).toBeFocused();
  await expectAccessible(page);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a lesson with no "why?" card still lets a finger reorder events', async ({ page }) => {
    await page.goto('lessons/replay?step=shuffle-the-pile');
    await expect(markOf(page, '3rd app')).toBeAttached();
    await page.getByRole('button', { name: 'Make 3rd app arrive sooner' }).tap();
    await expect(plotOf(page).getByRole('option').nth(4)).toHaveAccessibleName(/^3rd app/);
  });
});

test('where a lesson offers one event’s time, a slip of the hand changes nothing else', async ({ page }) => {
  await page.goto('lessons/sessions?step=for-the-defence');
  const [woof, ruff, arf] = [
    await centreOf(page, 'woof'),
    await centreOf(page, 'ruff'),
    await centreOf(page, 'arf'),
  ];
  await markOf(page, 'yours').hover();
  await page.mouse.down();
  await page.mouse.move((ruff.x + arf.x) / 2, woof.y, { steps: 4 });
  await page.mouse.up();
  await expect(markOf(page, 'yours')).toHaveAccessibleName(/75\ss/);
  await page.keyboard.press('Delete');
  await page.mouse.click(arf.x, woof.y);
  await expect(plotOf(page).getByRole('option')).toHaveCount(4);
  await page.getByRole('button', { name: 'Check my solution' }).click();
  await expect(page.getByText('You did it.')).toBeVisible();
});

test('a learner’s windows are drawn on the same axis as the right ones', async ({ page }) => {
  await page.goto('lessons/sliding-windows?step=write-the-assigner');
  await runCell(page);
  const placeIn = async (name: string) => {
    const side = page.getByRole('group', { name });
    const [mark, box] = [
      await side.getByRole('option', { name: 'first' }).boundingBox(),
      await side.boundingBox(),
    ];
    return mark!.x - box!.x;
  };
  await expect
    .poll(async () => (await placeIn('With your function')) - (await placeIn('With a correct one')))
    .toBeCloseTo(0, 0);
});
