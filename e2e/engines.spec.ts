import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures';
import { expectAccessible } from './support/page-checks';

test.use({ reducedMotion: 'reduce' });

const markOf = (page: Page, name: string) =>
  page.getByRole('listbox', { name: 'Events, in order of arrival' }).getByRole('option', { name });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('repartitioning, a busy stream and the clock guard each decide an event', async ({ page }) => {
  await page.goto('lab/windows?preset=tasks');
  await expect(markOf(page, 'milk')).toHaveAccessibleName(/on time/);
  await page.getByLabel('Partitions in Kafka Streams').selectOption('together');
  await expect(markOf(page, 'milk')).toHaveAccessibleName(/dropped/);

  await page.goto('lab/windows?preset=busy');
  await expect(markOf(page, 'milk')).toHaveAccessibleName(/on time/);
  await page.getByLabel('The stream').selectOption('pauses');
  await expect(markOf(page, 'milk')).toHaveAccessibleName(/dropped/);

  await page.goto('lab/windows?preset=guard');
  await expect(markOf(page, 'future')).toHaveAccessibleName(/set aside/);
  await expect(markOf(page, 'bread')).toHaveAccessibleName(/on time/);
  await page.getByLabel('Guard against').selectOption('off');
  await expect(markOf(page, 'bread')).toHaveAccessibleName(/dropped/);
});

test('a comparison says how it changed each engine’s settings, and when it is a what-if', async ({
  page,
}) => {
  await page.goto('lab/windows');
  await press(page, 'Compare engines');
  await press(page, 'Send 5 events');
  const comparison = page.getByRole('region', { name: 'Compare engines' });
  await expect(comparison).toContainText(
    /Spark has no allowed lateness, so its watermark delay is the whole wait, 5\ss/,
  );
  await expect(comparison).not.toContainText('What-if');

  await page.getByText('Watermark and partitions').click();
  await page.getByLabel('Partitions, typed').fill('2');
  await page.keyboard.press('Enter');
  await expect(comparison.getByText('What-if: the topic has 1 partition')).toBeInViewport();
  await expectAccessible(page);
  await press(page, 'Back to the topic');
  await expect(comparison).not.toContainText('What-if');
});
