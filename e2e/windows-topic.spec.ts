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

    await page.getByLabel('Allowed lateness, typed').fill('5');
    await page.keyboard.press('Enter');
    await late.getByRole('button', { name: 'Replace' }).click();
    await expect(late.getByRole('status')).toHaveText('holds 1 late event');
  });
}
