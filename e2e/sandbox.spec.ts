import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { writeCode } from './support/cell';
import { tidemark } from './support/command';
import { expect, test } from './support/fixtures';
import { staticHost } from './support/static-host';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const lateness = (page: Page) => page.getByLabel('Allowed lateness, typed');

async function setLateness(page: Page, text: string) {
  await lateness(page).fill(text);
  await lateness(page).press('Enter');
}

async function saved(page: Page, name: string) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return (await download).path();
}

const open = (page: Page, content: string | Buffer) =>
  page
    .getByLabel('Scenario file')
    .setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer: Buffer.from(content) });

test.beforeEach(({ page }) => page.goto('lab/windows?preset=five-sales'));

test('the JSON and the controls follow each other, and a fault is shown in place', async ({ page }) => {
  await button(page, 'JSON').click();
  const pane = page.getByRole('complementary', { name: 'Scenario JSON' });
  await setLateness(page, '17');
  await expect(pane.locator('[data-editor=monaco]')).toContainText('"17s"');

  const scenario = { version: 1, kind: 'windows', window: { type: 'tumbling', size: '60s' }, events: [] };
  await writeCode(page, JSON.stringify({ ...scenario, allowedLateness: 'abc' }));
  await expect(pane.getByRole('alert').last()).toContainText('allowedLateness: "abc" is not a duration');
  await expect(pane.locator('.squiggly-error').first()).toBeVisible();
  await expect(lateness(page)).toHaveValue('17');

  await writeCode(page, JSON.stringify({ ...scenario, allowedLateness: '6s' }));
  await expect(lateness(page)).toHaveValue('6');

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(',"latePo');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('latePolicy');
});

test('edits are undone and redone', async ({ page }) => {
  await setLateness(page, '9');
  await button(page, 'Undo').click();
  await expect(lateness(page)).toHaveValue('5');
  await page.keyboard.press('Control+Shift+z');
  await expect(lateness(page)).toHaveValue('9');
});

test('a saved file opens again, and a bad one changes nothing', async ({ page }) => {
  await setLateness(page, '9');
  await button(page, 'More').click();
  const text = readFileSync(await saved(page, 'Save as a file'), 'utf8');
  await page.goto('lab/budget');
  await open(page, text);
  await expect(lateness(page)).toHaveValue('9');

  await open(page, text.replace('"60s"', '"0s"'));
  await expect(page.getByRole('alert')).toContainText(
    'mine.json was not opened. The size of the window must be more than 0',
  );
  await expect(lateness(page)).toHaveValue('9');
});

test('the reviewer follows the controls, and the exported contract runs', async ({ page }) => {
  await setLateness(page, '0');
  await button(page, 'Review').click();
  const faults = page.getByRole('complementary', { name: 'Review' }).getByRole('article');
  await expect(faults).toHaveCount(2);
  await setLateness(page, '6');
  await expect(faults).toHaveCount(1);

  await button(page, 'More').click();
  await button(page, 'Export contract').click();
  const contract = await saved(page, 'Save JSON');
  expect(tidemark(['run', contract])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('passed  '),
  });
  expect(tidemark(['review', contract])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(': 1 fault'),
  });
});

test('a link and an embed carry the scenario and the position', async ({ page, browser }) => {
  await setLateness(page, '9');
  await button(page, 'Step back').click();
  await button(page, 'Share').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  const frame = await page.getByRole('textbox', { name: /^Embed/ }).inputValue();

  const visitor = await browser.newPage();
  await visitor.goto(link);
  await expect(lateness(visitor)).toHaveValue('9');
  await expect(visitor.getByLabel('Position')).toHaveValue('4');

  await visitor.goto(link.slice(0, -9));
  await expect(visitor.getByRole('alert')).toContainText('This link is damaged');
  await expect(lateness(visitor)).toHaveValue('9');

  const otherSite = await staticHost();
  await visitor.goto(`${otherSite.url}lab/`);
  await visitor.setContent(frame);
  await expect(visitor.frameLocator('iframe').getByLabel('Position')).toHaveValue('4');
  await visitor.close();
  await otherSite.close();
});

test('a link and an embed carry the panels that are open', async ({ page }) => {
  await button(page, 'Compare engines').click();
  await page
    .getByRole('group', { name: /^Engines/ })
    .getByRole('button', { name: 'Spark' })
    .click();
  await button(page, 'Review').click();
  await button(page, 'Share').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();

  const visitor = await page.context().newPage();
  for (const address of [link.replace('lab/windows', 'embed'), link]) {
    await visitor.goto(address);
    await expect(visitor.getByRole('region', { name: 'Flink' })).toBeVisible();
    await expect(visitor.getByRole('region', { name: 'Spark' })).toBeHidden();
  }
  await expect(visitor.getByRole('complementary', { name: 'Review' })).toBeVisible();
});

test('a YAML scenario opens as PowerShell saves it', async ({ page }) => {
  const yaml =
    'version: 1\r\nkind: windows\r\nwindow: { type: tumbling, size: 60s }\r\nallowedLateness: 23s\r\nevents: []';
  await open(page, Buffer.from(`\ufeff${yaml}`, 'utf16le'));
  await expect(lateness(page)).toHaveValue('23');
});

test('a picture has the watermark’s line beside its label', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('lab/join');
  await button(page, 'Share').click();
  await page.setContent(readFileSync(await saved(page, 'Two sides and their pairs as SVG'), 'utf8'));
  const line = await page.locator('path[d^="M0 "][d*="V"]').last().boundingBox();
  const label = await page.getByText('join’s watermark 95 s').boundingBox();
  expect(label!.x - line!.x).toBeLessThan(30);
});

test('the picture of a comparison has a legend, and no caption runs into the next', async ({ page }) => {
  await button(page, 'Compare engines').click();
  await page.getByRole('button', { name: /^They first part/ }).click();
  await button(page, 'Share').click();
  await page.setContent(readFileSync(await saved(page, 'Compare engines as SVG'), 'utf8'));
  const lines = await page
    .locator('body > svg > text')
    .evaluateAll((texts) =>
      texts.map((text) => ({ text: text.textContent, ...text.getBoundingClientRect().toJSON() })),
    );
  expect(lines.map(({ text }) => text)).toContain('on time');
  expect(lines.filter(({ text }) => text.length > 40).length).toBeGreaterThan(3);
  const overprinted = lines.filter((a) =>
    lines.some((b) => a !== b && Math.abs(a.y - b.y) < 4 && a.x < b.x && a.right > b.x + 2),
  );
  expect(overprinted).toEqual([]);
});

test('a label stays text in the picture and in the CSV', async ({ page }) => {
  const events = [
    { id: '=1+<b>', key: '@key', time: '5s' },
    { id: 'b', key: '@key', time: '62s' },
  ];
  await open(
    page,
    JSON.stringify({ version: 1, kind: 'windows', window: { type: 'tumbling', size: '60s' }, events }),
  );
  await expect(page.locator('[data-plot]').first()).toContainText('=1+<b>');
  await button(page, 'Share').click();

  const picture = readFileSync(await saved(page, 'Events by window as SVG'), 'utf8');
  expect(picture).toContain('=1+&lt;b&gt;');
  expect(picture).toMatch(/>\s*dropped\s*<\/text>/);
  expect(readFileSync(await saved(page, 'Events by window as PNG')).toString('latin1', 1, 4)).toBe('PNG');
  expect(readFileSync(await saved(page, 'Events as CSV'), 'utf8')).toContain(`"'=1+<b>"`);
});
