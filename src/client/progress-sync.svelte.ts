import { mergeProgress } from '../lesson/merge-progress';
import type { SavedProgress } from '../lesson/progress';
import { api, type ApiError } from './api';
import { progress } from './progress.svelte';
import { lastStudent } from './stored';

const SETTLE_MS = 1500;
const RETRY_MS = 10_000;

/** What the server holds, as JSON. Empty until it has first answered. */
let agreed = $state('');
let timer: ReturnType<typeof setTimeout> | undefined;
let isWatching = false;

/** Tells the server what this browser holds, and takes in what the student's other devices have told it. */
export async function sendProgress() {
  clearTimeout(timer);
  const student = lastStudent.get();
  if (!student) return;
  const sent = JSON.stringify(progress.saved);
  // A browser that could not read its own copy must not replace the server's.
  const report = { revision: progress.kept ? student.revision : 0, progress: progress.saved };
  const { revision, merged } = await api<{ revision: number; merged?: SavedProgress }>(
    'PUT',
    'student/progress',
    report,
  );
  if (lastStudent.get()?.id !== student.id) return;
  agreed = merged ? JSON.stringify(merged) : sent;
  if (merged)
    progress.update((here) => (JSON.stringify(here) === sent ? merged : mergeProgress(here, merged)));
  lastStudent.set({ id: student.id, revision });
}

function sendIn(ms: number) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    sendProgress().catch(({ status }: ApiError) => (status === 0 || status >= 429) && sendIn(RETRY_MS));
  }, ms);
}

export function keepProgressInStep() {
  if (!isWatching) {
    isWatching = true;
    document.addEventListener('visibilitychange', () => sendIn(0));
    $effect.root(() => {
      $effect(() => {
        if (JSON.stringify(progress.saved) !== agreed && agreed) sendIn(SETTLE_MS);
      });
    });
  }
  sendIn(0);
}

export function forgetProgress() {
  lastStudent.set(undefined);
  progress.update(() => ({ version: 1, lessons: {}, review: {} }));
}
