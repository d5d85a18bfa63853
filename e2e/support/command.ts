import { spawnSync } from 'node:child_process';

/** Runs the built command to its end. */
export const tidemark = (args: string[], input?: string, env: object = {}) =>
  spawnSync(process.execPath, ['dist/cli/tidemark.js', ...args], {
    input,
    env: { ...process.env, FORCE_COLOR: undefined, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
