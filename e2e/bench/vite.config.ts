import { defineConfig } from 'vite';

// Benchmarks run bundled, as the product does: a module loader between calls would be timed too.
export default defineConfig({
  logLevel: 'warn',
  build: { ssr: 'e2e/bench/main.ts', outDir: '.cache/bench', target: 'node20', copyPublicDir: false },
});
