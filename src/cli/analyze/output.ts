import { writeFile } from 'node:fs/promises';
import { InputError } from '../../core/problem';
import { printable } from '../table';

export const block = (title: string, lines: string[]) =>
  [title, ...lines.map((line) => `  ${line}`)].map(printable).join('\n');

export async function save(path: string | undefined, content: () => string | object | undefined) {
  if (path === undefined) return;
  const made = content();
  await writeFile(path, typeof made === 'string' ? made : `${JSON.stringify(made)}\n`).catch(
    (error: NodeJS.ErrnoException) => {
      throw new InputError(`${path}: cannot be written (${error.code}). Check the folder.`);
    },
  );
  console.error(`Wrote ${path}`);
}
