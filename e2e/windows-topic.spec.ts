import type { Page } from '@playwright/test';
import { LOGS, expect, testOn } from './support/fixtures';

const plotOf = (page: Page) => page.getByRole('listbox', { name: 'Events, in order of arrival' });
const markOf = (page: Page, name: string) => plotOf(page).getByRole('option', { name });
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();

/** Asks the open dialog for its commands, and gives the address in the one that reads. */
async function addressIn(page: Page) {
  await expect(page.getByLabel('Read with curl', { exact: true })).toHaveCount(0);
  await press(page, 'Show the commands');
  const command = await page.getByLabel('Read with curl', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  return command.split("'")[1];
}

for (const log of LOGS) {
  const test = testOn(log);

  test(`events are drawn as read back from the topic, on ${log}`, async ({ page, request }) => {
    await page.goto('lab/windows');
    const strip = page.getByRole('region', { name: 'Topic', exact: true });
    await expect(page.getByText('The topic is empty.')).toBeVisible();
    await expect(plotOf(page).getByRole('option')).toHaveCount(0);
    await press(page, 'Send 5 events');
    await expect(strip.getByRole('button', { name: /offset 4 eggs 70/ })).toBeVisible();
    await expect(strip.getByRole('heading')).toHaveText(log === 'kafka' ? 'Kafka topic' : 'Topic');

    await press(page, 'Add');
    await page.getByLabel('Event time (s)').fill('abc');
    await press(page, 'Send');
    await expect(page.getByRole('alert')).toContainText('“abc” is not a time');
    await page.getByLabel('Event time (s)').fill('130');
    await press(page, 'Send');
    await expect(markOf(page, 'tea')).toHaveAccessibleName(/130\ss, on time/);

    await plotOf(page).press('ArrowRight');
    await expect(strip).toContainText(/→ 131\ss/);
    await expect(page.getByText('What-if')).toBeVisible();

    await press(page, 'sales, partition 0');
    const messages = (await addressIn(page)).replace(/\/v2.*/, '');
    for (const value of ['30 figs', 'soon'])
      await request.post(messages, { data: { partition: 0, key: 'till', value } });
    await strip.getByRole('button', { name: /offset 7 no event time/ }).click();
    await expect(page.getByRole('region', { name: 'Why?' })).toContainText('No readable event time');
    await expect(markOf(page, 'tea')).toHaveAccessibleName(/131/);

    await press(page, 'Undo');
    await expect(markOf(page, 'tea')).toHaveAccessibleName(/130/);
    await expect(markOf(page, 'figs')).toHaveAccessibleName(/dropped/);
    await expect(page.getByText('What-if')).toBeHidden();

    await page.reload();
    await expect(plotOf(page).getByRole('option')).toHaveCount(7);
    await press(page, 'sales, partition 0');
    await press(page, 'Clear the topic');
    await press(page, 'Delete 8 records');
    await press(page, 'Send 5 events');
    await expect(plotOf(page).getByRole('option')).toHaveCount(5);
    await expect(strip.getByRole('button', { name: /offset 0 pasta/ })).toBeVisible();
  });

  test(`rows and the side output are written to topics that curl can read, on ${log}`, async ({
    page,
    request,
  }) => {
    await page.goto('lab/windows?preset=side-output');
    const [rows, late] = ['rows', 'late'].map((name) =>
      page.getByRole('group', { name: `Topic windows-${name}` }),
    );
    for (const topic of [rows, late]) await topic.getByRole('button', { name: 'Write 2' }).click();
    await expect(rows).toContainText('holds 2 rows');
    await expect(late).toContainText('holds 2 late events');

    await late.getByRole('button', { name: 'Read' }).click();
    const read = await (await request.get(await addressIn(page))).text();
    expect(read.match(/"value":"[^"]*"/g)).toEqual(['"value":"58 milk"', '"value":"70 eggs"']);

    await press(page, 'Step back');
    await expect(late.getByRole('status')).toHaveText('holds 2 late events, 1 from later steps');
    await expect(late.getByRole('button', { name: /Replace|Write/ })).toHaveCount(0);
    await press(page, 'Step forward');

    await page.getByLabel('Allowed lateness, typed').fill('5');
    await page.keyboard.press('Enter');
    await late.getByRole('button', { name: 'Replace' }).click();
    await press(page, 'Keep them');
    await expect(late.getByRole('status')).toHaveText('holds 2 late events, from another run');
    await late.getByRole('button', { name: 'Replace' }).click();
    await press(page, 'Delete and write');
    await expect(late.getByRole('status')).toHaveText('holds 1 late event');
  });
}

const test = testOn('embedded');

async function type(page: Page, label: string, text: string) {
  await page.getByLabel(`${label}, typed`).fill(text);
  await page.keyboard.press('Enter');
}

test('more partitions than the topic has are a what-if, and idleness says what moves time', async ({
  page,
}) => {
  await page.goto('lab/windows');
  await press(page, 'Send 5 events');
  await expect(markOf(page, 'eggs')).toHaveAccessibleName(/dropped/);
  await page.getByText('Watermark and partitions').click();
  await type(page, 'Partitions', '2');
  await expect(page.getByText('What-if: the topic has 1 partition')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Why?' })).toContainText('It still waits for partition 1.');

  await type(page, 'Idle timeout', '200');
  await expect(page.getByText('Processing time moves here only when')).toBeVisible();
  await press(page, /^Let 80\ss pass$/);
  await expect(page.getByRole('region', { name: 'Emitted rows' })).toContainText('[60, 120)');

  await press(page, 'Back to the topic');
  await expect(page.getByText('What-if')).toBeHidden();
  await expect(markOf(page, 'eggs')).toHaveAccessibleName(/dropped/);
});

test('a recording sent to a topic waits as long for its rows as it did before', async ({ page }) => {
  const lines = [5, 62, 58, 131, 190].map((second) => {
    const at = (laterS: number) => new Date(Date.UTC(2026, 2, 14, 10, 0, second + laterS)).toISOString();
    return JSON.stringify({ event_time: at(0), received_at: at(second === 58 ? 9 : 2) });
  });
  const figures = [];
  for (const way of ['Open in the windows lab', 'Send to a topic…']) {
    await page.goto('analyze');
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'sales.jsonl', mimeType: 'text/plain', buffer: Buffer.from(lines.join('\n')) });
    await press(page, way);
    if (way.startsWith('Send')) await press(page, 'Send 5 events');
    await expect(plotOf(page).getByRole('option')).toHaveCount(5);
    figures.push(await page.getByRole('region', { name: 'Totals' }).innerText());
  }
  expect(figures[0]).toMatch(/Share kept\s+100%[^]*First row after\s+\d\d?(\.\d)?\ss/);
  expect(figures[1]).toBe(figures[0]);
});

test('an event shows as pending until the log has it, and a double click sends one', async ({ page }) => {
  let held: (() => void)[] | undefined;
  await page.routeWebSocket(/live$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => (held ? held.push(() => server.send(message)) : server.send(message)));
  });
  await page.goto('lab/windows');
  await page.getByRole('button', { name: 'Send 5 events' }).dblclick();
  await expect(plotOf(page).getByRole('option')).toHaveCount(5);

  const waiting = (held = []);
  const { width } = (await plotOf(page).boundingBox())!;
  await plotOf(page).dblclick({ position: { x: 0.95 * width, y: 60 } });
  await expect(page.locator('[data-pending]')).toHaveCount(1);
  await expect(page.getByRole('button', { name: /sending… tea/ })).toBeVisible();
  held = undefined;
  for (const send of waiting) send();
  await expect(page.locator('[data-pending]')).toHaveCount(0);
  await expect(plotOf(page).getByRole('option')).toHaveCount(6);
});
