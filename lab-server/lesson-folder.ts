import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../src/core/problem';
import type { Course } from '../src/lesson/compile/course';

const MOST_FILES = 10_000;
const LARGEST_BYTES = 2_000_000;

export interface Folder {
  /** What the paths are relative to. */
  root: string;
  files: Record<string, string>;
}

/** Reads a folder of modules, a folder of lessons, or one lesson's own folder. */
export function readFolder(given: string): Folder {
  const folder = resolve(given);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(
      `There is no folder ${given}. Name one that holds lessons, each a folder with a lesson.md.`,
    );
  const single = existsSync(join(folder, 'lesson.md'));
  const paths = globSync('**/*.{md,json,yaml,ts,py}', {
    cwd: folder,
    deep: 5,
    ignore: ['**/node_modules'],
    followSymbolicLinks: false,
  });
  if (paths.length > MOST_FILES)
    throw new InputError(`${given} holds more than ${MOST_FILES} files. Name the lessons' own folder.`);

  const files = paths.sort().map((path) => {
    const file = join(folder, path);
    if (statSync(file).size > LARGEST_BYTES)
      throw new InputError(`${file} is over 2 MB, the most for a lesson's file.`);
    const text = new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n');
    return [single ? `${basename(folder)}/${path}` : path, text];
  });
  return { root: single ? dirname(folder) : folder, files: Object.fromEntries(files) };
}

/** The built-in course, which the build has compiled. */
export const readBuiltCourse = (packageDir: string): Course =>
  JSON.parse(readFileSync(join(packageDir, 'dist/cli/course.json'), 'utf8'));
