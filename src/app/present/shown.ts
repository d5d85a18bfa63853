import { loadLesson } from '../../client/course';
import { labs, loadPresets } from '../../labs/labs';
import { sandboxes } from '../sandbox/sandboxes.svelte';
import { LessonShow } from './lesson-show.svelte';

/** The beat at which each lesson was left, so that a visit to the room does not lose the place. */
export const bookmarks = new Map<string, number>();

export async function openLesson(id: string, polled: boolean, beat: string | null) {
  return new LessonShow(await loadLesson(id), polled, beat === null ? bookmarks.get(id) : Number(beat));
}

/** The sandbox as it was left, or else its first preset that needs no topic to be filled. */
export async function openSandbox(kind: string) {
  const about = labs.find((lab) => lab.kind === kind);
  if (!about) throw new Error(`The labs are ${labs.map((lab) => lab.kind).join(', ')}.`);
  await sandboxes.resume(kind);
  if (!sandboxes.of(kind)) {
    const presets = await loadPresets(kind);
    await sandboxes.openPreset(presets.find(({ view }) => !view?.topic) ?? presets[0]);
  }
  const { Lab, bench, view: left } = sandboxes.of(kind)!;
  const view = { ...left, position: 0, play: false };
  return { opened: { Lab, bench, view }, title: (bench.json.title ?? about.title).slice(0, 200) };
}
