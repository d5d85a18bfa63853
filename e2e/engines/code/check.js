// Compiles and runs the code that Tidemark prints on the real engines. See docs/engine-code.md.
import { join } from 'node:path';
import { runnerImport } from 'vite';

await runnerImport(join(import.meta.dirname, 'main.ts'), { logLevel: 'warn' });
