// Where just-bash's tools differ from the real ones in ways that a learner would meet.
import { defineCommand } from 'just-bash/browser';

const COUNT_WIDTH = 7;
const JSON_TYPE = ['-H', 'Content-Type: application/json', '-H', 'Accept: application/json'];

const curl = defineCommand('curl', async (args, { origCommand }) => {
  const known = args.flatMap((arg) => {
    if (arg === '--json') return [...JSON_TYPE, '--data-binary'];
    // Nothing is streamed here, so there is no buffer to turn off.
    if (arg === '-N' || arg === '--no-buffer') return [];
    return /^-[sSfLivN]+[XHdow]?$/.test(arg) ? arg.replace('N', '') : arg;
  });
  const result = await origCommand!(known);
  const stderr = result.stderr.replace('(1) Could not resolve', '(6) Could not resolve');
  return stderr === result.stderr ? result : { ...result, stderr, exitCode: 6 };
});

const uniq = defineCommand('uniq', async (args, { origCommand }) => {
  const result = await origCommand!(args);
  if (!args.some((arg) => /^(-[a-z]*c|--count)/.test(arg))) return result;
  return { ...result, stdout: result.stdout.replace(/^ *\d+/gm, (count) => count.padStart(COUNT_WIDTH)) };
});

const wc = defineCommand('wc', async (args, { origCommand }) => {
  const result = await origCommand!(args);
  if (!/^ *\d+( +\d+)+\n$/.test(result.stdout) || args.some((arg) => !arg.startsWith('-'))) return result;
  const counts = result.stdout.trim().split(/ +/);
  return { ...result, stdout: `${counts.map((count) => count.padStart(COUNT_WIDTH)).join(' ')}\n` };
});

export const tools = [curl, uniq, wc];
