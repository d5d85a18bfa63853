import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [svelte()],
  test: {
    include: ['{src,lab-server,e2e/engines}/**/*.test.ts'],
    setupFiles: ['e2e/support/seed-properties.ts'],
    testTimeout: 60_000,
    hookTimeout: 300_000,
  },
});
