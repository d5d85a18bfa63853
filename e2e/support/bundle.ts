import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, type Rolldown } from 'vite';

/** A script that puts a module's exports on `window.bundled`, so a test can drive it in a real page. */
export async function bundleForPage(entry: string) {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [svelte()],
    build: { write: false, minify: false, lib: { entry, name: 'bundled', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  return `${output[0].code}; window.bundled = bundled; undefined`;
}
