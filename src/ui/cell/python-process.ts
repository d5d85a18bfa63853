import lockUrl from 'pyodide/pyodide-lock.json?url';
import asmUrl from 'pyodide/pyodide.asm.mjs?url';
import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
import loaderUrl from 'pyodide/pyodide.mjs?url';
import stdlibUrl from 'pyodide/python_stdlib.zip?url';
import harness from '../../lesson/cells/harness.py?raw';
import { MEMORY_LIMIT_BYTES, TIME_LIMIT_MS, harnessInput } from '../../lesson/cells/job';
import runner from '../../lesson/cells/python.js?raw';
import type { Process } from './interpreter.svelte';
import worker from './python-worker.js?raw';

const URLS = {
  'pyodide.mjs': loaderUrl,
  'pyodide.asm.mjs': asmUrl,
  'pyodide.asm.wasm': wasmUrl,
  'pyodide-lock.json': lockUrl,
  'python_stdlib.zip': stdlibUrl,
};

async function download([name, url]: [string, string]) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return [name, await response.arrayBuffer()] as const;
}

/** Fetches Pyodide from this site and hands it to a worker that can fetch nothing: see python-frame.html. */
export async function startPython(): Promise<Process> {
  const files = Object.fromEntries(await Promise.all(Object.entries(URLS).map(download)));
  const frame = Object.assign(document.createElement('iframe'), { src: 'python-frame.html', hidden: true });
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  if (!frame.contentWindow?.length) {
    frame.remove();
    throw new Error('python-frame.html did not load.');
  }
  const { port1, port2 } = new MessageChannel();
  const setup = { worker, files, runner, harness, limitMs: TIME_LIMIT_MS, limitBytes: MEMORY_LIMIT_BYTES };
  frame.contentWindow[0].postMessage(setup, '*', [port2, ...Object.values(files)]);
  return { replies: port1, send: (job) => port1.postMessage(harnessInput(job)), end: () => frame.remove() };
}
