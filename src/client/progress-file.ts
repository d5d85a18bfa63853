import { InputError } from '../core/problem';
import { progress, type LessonProgress } from './progress.svelte';
import { savedProgress, type SavedProgress } from './progress-schema';

const LARGEST_BYTES = 5_000_000;

async function readProgress(file: Blob): Promise<SavedProgress> {
  const refusal = new InputError(
    'That is not a Tidemark progress file. Choose one saved with "Export progress".',
  );
  if (file.size > LARGEST_BYTES) throw refusal;
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(await file.text());
  } catch {
    throw refusal;
  }
  if (Number(json?.version) > 1)
    throw new InputError('That file is from a later Tidemark. Update this one first.');
  const read = savedProgress.safeParse(json);
  if (!read.success) throw refusal;
  return read.data;
}

function mergeLesson(a: LessonProgress, b: LessonProgress): LessonProgress {
  const [older, newer] = a.visitedMs <= b.visitedMs ? [a, b] : [b, a];
  return {
    ...newer,
    done: [...new Set([...older.done, ...newer.done])],
    finished: older.finished || newer.finished,
    texts: { ...older.texts, ...newer.texts },
    cells: { ...older.cells, ...newer.cells },
  };
}

/** Keeps everything done on either side. Where both hold an answer to one step, the later visit wins. */
function mergeProgress(here: SavedProgress, imported: SavedProgress): SavedProgress {
  const merged = Object.entries(imported.lessons).map(([id, lesson]) => [
    id,
    Object.hasOwn(here.lessons, id) ? mergeLesson(here.lessons[id], lesson) : lesson,
  ]);
  return {
    version: 1,
    lessons: { ...here.lessons, ...Object.fromEntries(merged) },
    review: { ...imported.review, ...here.review },
  };
}

/** Adds an exported file to this browser's progress. Rejects with a message fit to show, and changes nothing. */
export async function importProgress(file: Blob) {
  const imported = await readProgress(file);
  progress.update((here) => mergeProgress(here, imported));
}
