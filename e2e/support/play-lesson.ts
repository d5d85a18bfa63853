import { expect, type Page } from '@playwright/test';
import { globSync } from 'tinyglobby';
import type { Lesson, Step, Task } from '../../src/lesson/model';
import { runCell } from './cell';

export const lessonIds = (folder = 'lessons') =>
  globSync('**/lesson.md', { cwd: folder, absolute: true })
    .sort()
    .map((file) => file.split('/').at(-2)!.replace(/^\d+-/, ''));

/** Called at each moment worth a picture. */
type Watcher = (name: string) => Promise<unknown>;

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const question = (page: Page) => page.locator('.text form');
const submit = (page: Page) => question(page).locator('> .primary').click();
const onward = (page: Page) => page.locator('.ways .primary');

async function runCommands(page: Page) {
  await expect(page.locator('.text .command').first()).toBeVisible();
  for (const run of await page.locator('.text .command button').all()) {
    await run.click();
    await expect(run).toHaveText('Run again');
    await expect(run).toHaveAttribute('aria-disabled', 'false');
  }
}

async function pressButtons(page: Page) {
  for (const acts of await page.locator('[data-acts]:enabled:visible').all()) {
    await acts.click();
    await expect(acts).toHaveAttribute('aria-busy', 'false');
  }
}

async function fill(page: Page, values: string[]) {
  for (const [index, value] of values.entries()) {
    const field = page.locator(`[data-blank="${index}"] > :is(input, select)`);
    await ((await field.evaluate(({ tagName }) => tagName)) === 'SELECT'
      ? field.selectOption(value)
      : field.fill(value));
  }
  await submit(page);
}

/** Gives wrong answers where there can be any, and says how many. */
async function answerWrongly(
  page: Page,
  lesson: Lesson,
  { ask, key }: Task,
  watch: Watcher,
): Promise<number> {
  const refused = async () => {
    await expect(question(page).locator('.mark[data-tone=late]')).toBeVisible();
    await expect(onward(page)).toBeDisabled();
  };
  if (key.type === 'choice') {
    const wrong = [...key.responses.entries()].filter(([option]) => option !== key.option);
    for (const [option, { detour }] of wrong) {
      await question(page).getByRole('radio').nth(option).check();
      await submit(page);
      await refused();
      await watch(`wrong-${option + 1}`);
      if (!detour) continue;
      await button(page, 'Take a closer look').click();
      const step = lesson.steps.find(({ id }) => id === detour)!;
      await playStep(page, lesson, step, (name) => watch(`detour-${name}`));
    }
    return wrong.length;
  }
  if (ask.type === 'fill' && key.type === 'fill') {
    const other = (value: string | number, at: number) =>
      ask.blanks[at].options?.find((option) => option !== value) ?? '-987654';
    await fill(
      page,
      key.answers.map(({ value }, at) => other(value, at)),
    );
  } else if (key.type === 'goal' && key.may.length > 0) await submit(page);
  else return 0;
  await refused();
  return 1;
}

async function answerRightly(page: Page, { key }: Task) {
  if (key.type === 'choice') {
    await question(page).getByRole('radio').nth(key.option).check();
    await submit(page);
  } else if (key.type === 'fill')
    await fill(
      page,
      key.answers.map(({ value }) => String(value)),
    );
  else if (key.type === 'write') {
    await question(page).getByRole('textbox').fill('It depends on what a late answer costs.');
    await submit(page);
  } else if (key.type === 'code') {
    await runCell(page, key.cell.solution!.typescript);
  } else {
    for (let hint = 0; hint < key.hints.length; hint++)
      await button(page, /^Give me an?(other)? hint$/).click();
    await button(page, 'Show the solution').click();
    await button(page, 'Put it in the lab').click();
    if (key.may.length > 0) await submit(page);
  }
}

async function playStep(page: Page, lesson: Lesson, step: Step, watch: Watcher): Promise<number> {
  const { id, scene, task } = step;
  await expect(page.locator('h1')).toHaveAttribute('data-step', id);
  if (scene) await expect(page.locator(`[data-lab="${scene.scenario.kind}"]`)).toBeVisible();
  await watch('start');

  const asked = JSON.stringify([step.body, task?.ask.prompt]);
  const hasCommand = asked.includes('"tag":"command"');
  if (hasCommand) await runCommands(page);
  // A goal about the topic must be met by the step's own commands or buttons, if it has any.
  const aboutTopic = task?.key.type === 'goal' && task.key.may.length === 0;
  if (aboutTopic) await pressButtons(page);
  const mistakes = task ? await answerWrongly(page, lesson, task, watch) : 0;
  if (task && !(aboutTopic && (hasCommand || asked.includes('"tag":"send"'))))
    await answerRightly(page, task);

  await expect(onward(page), `step "${id}" lets the learner go on`).toBeEnabled();
  if (task || hasCommand) await watch('done');
  if (!aboutTopic) await pressButtons(page);
  await expect(page.locator('.lab > .problem')).toHaveCount(0);
  await onward(page).click();
  return mistakes;
}

/** Plays a lesson to its end through the page, wrong answers first. `site` is the site's address, with its slash. */
export async function playLesson(page: Page, site: string, id: string, watch: Watcher = async () => {}) {
  await page.goto(`${site}lessons/${id}`);
  const lesson: Lesson = await page.evaluate(
    async (path) => (await fetch(path)).json(),
    `course/lessons/${id}.json`,
  );
  expect(lesson.steps, `the lesson "${id}" compiles`).toBeDefined();
  let mistakes = 0;
  for (const [index, step] of lesson.steps.filter(({ detour }) => !detour).entries()) {
    const number = String(index + 1).padStart(2, '0');
    mistakes += await playStep(page, lesson, step, (name) => watch(`${number}-${step.id}-${name}`));
  }
  await expect(page.locator('h1')).toHaveAttribute('data-step', 'finished');
  expect(mistakes, 'wrong answers taken on the way').toBeGreaterThan(0);
}
