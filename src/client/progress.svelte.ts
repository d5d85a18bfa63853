import * as z from 'zod/mini';
import { withValue } from '../core/json';
import { cellWork } from '../lesson/cells/cell';
import { reschedule } from '../lesson/review';

const KEY = 'tidemark.progress';

const lessonProgress = z.object({
  step: z.string(),
  /** Step ids, which outlast an edit of the lesson. */
  done: z.array(z.string()),
  finished: z.boolean(),
  visitedMs: z.number(),
  /** Written answers and code, by step id. */
  texts: z.record(z.string(), z.string()),
  cells: z.record(z.string(), cellWork),
});

export const savedProgress = z.object({
  version: z.literal(1),
  lessons: z.record(z.string(), lessonProgress),
  review: z.record(z.string(), z.object({ dueMs: z.number(), streak: z.number() })),
});

export type LessonProgress = z.infer<typeof lessonProgress>;
export type SavedProgress = z.infer<typeof savedProgress>;

export const UNSTARTED: LessonProgress = {
  step: '',
  done: [],
  finished: false,
  visitedMs: 0,
  texts: {},
  cells: {},
};

/** What this learner has done, kept in the browser. */
class Progress {
  saved = $state.raw<SavedProgress>({ version: 1, lessons: {}, review: {} });
  /** False when the browser withholds storage, or what it holds is from a later release. */
  kept = $state(true);

  constructor() {
    this.#read();
    addEventListener('storage', () => this.#read());
  }

  of(lesson: string): LessonProgress {
    return Object.hasOwn(this.saved.lessons, lesson) ? this.saved.lessons[lesson] : UNSTARTED;
  }

  updateLesson(lesson: string, change: (before: LessonProgress) => Partial<LessonProgress>) {
    this.update((saved) =>
      withValue(saved, ['lessons', lesson], {
        ...this.of(lesson),
        ...change(this.of(lesson)),
        visitedMs: Date.now(),
      }),
    );
  }

  /** Notes a first answer, which decides when the review page asks this exercise again. */
  answered(exercise: string, correct: boolean) {
    this.update((saved) =>
      withValue(saved, ['review', exercise], reschedule(saved.review[exercise], correct, Date.now())),
    );
  }

  update(change: (saved: SavedProgress) => SavedProgress) {
    // What could not be read is never written over.
    const readable = this.#read();
    this.saved = change(this.saved);
    try {
      if (readable) localStorage.setItem(KEY, JSON.stringify(this.saved));
    } catch {
      this.kept = false;
    }
  }

  #read(): boolean {
    if (!this.kept) return false;
    try {
      const text = localStorage.getItem(KEY);
      if (text !== null) this.saved = savedProgress.parse(JSON.parse(text));
    } catch {
      this.kept = false;
    }
    return this.kept;
  }
}

export const progress = new Progress();
