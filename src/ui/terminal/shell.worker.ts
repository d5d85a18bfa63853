import { FRESH_STATE, openBash } from './bash';
import type { FromShell, LabReply, ToShell } from './messages';

const tell = (message: FromShell, transfer: Transferable[] = []) => postMessage(message, { transfer });

const run = openBash(
  (request, signal) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<LabReply | string>) => {
        port1.close();
        if (typeof data === 'string') reject(new Error(data));
        else resolve(data);
      };
      signal?.addEventListener('abort', () => reject(signal.reason));
      tell({ request }, [port2]);
    }),
);

let running: AbortController | undefined;

onmessage = async ({ data }: MessageEvent<ToShell>) => {
  if ('interrupt' in data) return running?.abort();
  running = new AbortController();
  const state = data.state ?? FRESH_STATE;
  const crashed = ({ message }: Error) => ({
    result: { output: '', errors: `bash: ${message}\n`, exitCode: 1 },
    state,
  });
  tell(await run(data.run, state, running.signal).catch(crashed));
};
