import { normalizePath } from 'vite';

/**
 * What the first pages need, in a few files: many small ones compress badly and each costs a request.
 * A chunk takes these modules and all that they import, unless a chunk above it has them.
 */
const CHUNKS = {
  shell: [
    'app/main.ts',
    'app/lesson/Loaded.svelte',
    'app/lesson/DeskView.svelte',
    'app/lesson/desk.svelte.ts',
    'client/progress.svelte.ts',
  ],
  lesson: ['app/lesson/LessonPage.svelte'],
};

export const firstLoadChunks = Object.entries(CHUNKS).map(([name, roots]) => ({
  name,
  test: (id: string) => roots.some((root) => normalizePath(id).endsWith(`/src/${root}`)),
}));
