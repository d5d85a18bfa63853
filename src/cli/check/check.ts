import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readBuiltCourse, readFolder } from '../../../lab-server/lessons/folder';
import { InputError } from '../../core/problem';
import { counted } from '../../core/words';
import { compileCourse, EMPTY_COURSE } from '../../lesson/compile/course';
import { faultText, type Fault } from '../../lesson/compile/fault';
import type { CompiledLesson } from '../../lesson/compile/lesson';
import { SEEDS, exerciseFaults } from '../../lesson/compile/rehearse';

// Once built, this module is in dist/cli.
const packageDir = resolve(fileURLToPath(import.meta.url), '../../..');
const builtIn = join(packageDir, 'lessons');

async function pythonFaults({ assets }: CompiledLesson): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [name, cell] of Object.entries(assets.cells)) {
    const { checkPython } = await import('./python');
    for (const { file, line = 1, message } of await checkPython(cell))
      faults.push({ file: `${assets.folder}/cells/${name}/${file}`, line, message });
  }
  return faults;
}

/** A part of the built-in course is read with the rest of its source, and any other folder on top of the build. */
async function compile(folder: string) {
  const { root, files } = readFolder(folder);
  const part = relative(builtIn, resolve(folder));
  if (part.startsWith('..') || isAbsolute(part))
    return { root, ...(await compileCourse(files, readBuiltCourse(packageDir))) };
  const prefix = part && `${part.replaceAll(sep, '/')}/`;
  const wanted = (path: string) => `${path}/`.startsWith(prefix);
  return { root: builtIn, ...(await compileCourse(readFolder(builtIn).files, EMPTY_COURSE, wanted)) };
}

export async function check(folder = builtIn, { json = false }) {
  const { root, course, found, faults } = await compile(folder);
  if (found.length === 0 && faults.length === 0)
    throw new InputError(`${folder} holds no lesson. A lesson is a folder with a lesson.md in it.`);

  const within = (place: string) => faults.filter(({ file }) => file.startsWith(`${place}/`));
  const shown = (fault: Fault) => {
    const file = join(root, fault.file);
    return { ...fault, file: file.startsWith(process.cwd()) ? relative('.', file) : file };
  };
  const lessons = [];
  for (const { id, folder: place } of found) {
    const compiled = within(place).length === 0 ? course.lessons[id] : undefined;
    for (const exercise of compiled?.exercises ?? []) faults.push(...(await exerciseFaults(exercise)));
    if (compiled) faults.push(...(await pythonFaults(compiled)));
    const ok = within(place).length === 0;
    lessons.push({ id, ok, faults: within(place).map(shown) });
    const size =
      compiled &&
      `${counted(compiled.lesson.steps.length, 'step')}, ${counted(compiled.exercises.length, 'exercise')}`;
    if (!json) console.log(ok ? `ok      ${id} (${size})` : `FAILED  ${id}`);
  }

  const ok = faults.length === 0;
  if (json) console.log(JSON.stringify({ ok, lessons, faults: faults.map(shown) }));
  else if (ok)
    console.log(`No faults in ${counted(lessons.length, 'lesson')}, with ${SEEDS} seeds of each exercise.`);
  else for (const fault of faults) console.error(faultText(shown(fault)));
  if (!ok) process.exitCode = 1;
}
