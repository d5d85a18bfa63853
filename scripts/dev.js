// Vite's dev server for the page, in front of the built lab server. Arguments go to `tidemark serve`.
import { spawn } from 'node:child_process';
import { createServer } from 'vite';

const port = process.env.TIDEMARK_DEV_API_PORT ?? '4717';
const flags = ['--port', port, '--data', '.data', ...process.argv.slice(2)];
const labServer = spawn(process.execPath, ['dist/cli/tidemark.js', 'serve', ...flags], { stdio: 'inherit' });
labServer.on('exit', (code) => process.exit(code ?? 1));
process.on('exit', () => labServer.kill());

const vite = await createServer({ server: { port: Number(process.env.TIDEMARK_DEV_PORT ?? 5173) } });
await vite.listen();
console.log('The page that reloads as you edit:');
vite.printUrls();
