// Built for Node. The static build and the lab server both make a lesson's HTML with it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { render } from 'svelte/server';
import type { Lesson } from '../../lesson/model';
import FirstStep from './FirstStep.svelte';
import Head from './Head.svelte';

const TITLE_AND_DESCRIPTION = /<title>[^]*?name="description"[^>]*>/;
const ENABLED_CONTROL = /<(button|input|select|textarea)\b(?![^>]* disabled=)/g;

/**
 * A page of the built site, with a lesson's first step in it. The lesson's own file holds the answers,
 * so the page only starts its download.
 */
export function withLesson(page: string, lesson: Lesson, siteDir: string) {
  const firstLoads: Record<string, string> = JSON.parse(
    readFileSync(join(siteDir, '.first-load.json'), 'utf8'),
  );
  const kind = lesson.steps.find(({ detour }) => !detour)?.scene?.scenario.kind;
  const props = { lesson };
  // Until the script has come, a control would lose what is done to it.
  const step = render(FirstStep, { props }).body.replace(ENABLED_CONTROL, '$& disabled');
  return page
    .replace(/<link rel="stylesheet"[^>]*>/g, '')
    .replace('</head>', (end) => firstLoads[kind ?? 'none'] + end)
    .replace('</body>', (end) => step + end)
    .replace(TITLE_AND_DESCRIPTION, () => render(Head, { props }).head);
}
