import type { Plugin } from 'vite';

const HELPER = 'export const __vitePreload =';

/** Vite loads every `import()` through one helper, so wrapping that lets them all outlast a restart of the server. */
export const patientImports: Plugin = {
  name: 'patient-imports',
  apply: 'build',
  transform: {
    filter: { id: /^\0vite\/preload-helper\.js$/ },
    handler: (code) =>
      `import { patiently } from '/src/client/patiently.ts';
      ${code.replace(HELPER, `${HELPER} (...args) => patiently(() => loadOnce(...args)); const loadOnce =`)}`,
  },
};
