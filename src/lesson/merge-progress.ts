import type { LessonProgress, SavedProgress } from './progress';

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
export function mergeProgress(here: SavedProgress, imported: SavedProgress): SavedProgress {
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
