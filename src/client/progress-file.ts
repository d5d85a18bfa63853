import { textIn } from '../core/decoder';
import { InputError } from '../core/problem';
import { mergeProgress } from '../lesson/merge-progress';
import { savedProgress, type SavedProgress } from '../lesson/progress';
import { progress } from './progress.svelte';

const LARGEST_BYTES = 5_000_000;

async function readProgress(file: Blob): Promise<SavedProgress> {
  const refusal = new InputError(
    'That is not a Tidemark progress file. Choose one saved with "Export progress".',
  );
  if (file.size > LARGEST_BYTES) throw refusal;
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(textIn(new Uint8Array(await file.arrayBuffer())));
  } catch {
    throw refusal;
  }
  if (Number(json?.version) > 1)
    throw new InputError('That file is from a later Tidemark. Update this one first.');
  const read = savedProgress.safeParse(json);
  if (!read.success) throw refusal;
  return read.data;
}

/** Adds an exported file to this browser's progress. Rejects with a message fit to show, and changes nothing. */
export async function importProgress(file: Blob) {
  const imported = await readProgress(file);
  progress.update((here) => mergeProgress(here, imported));
}
