import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyRequest } from 'fastify';
import type { Course } from '../../src/lesson/compile/course';
import { faultText } from '../../src/lesson/compile/fault';
import { publish } from '../../src/lesson/compile/publish';
import type { Exercise } from '../../src/lesson/exercise';
import type { Context, ServerOptions } from '../context';
import { lruCache } from '../lru-cache';
import { fileWorkers, refusing } from '../workers/pool';
import { compileLessons, tooCostly } from './compile';
import { readBuiltCourse } from '../lesson-folder';

type Rule<Args extends unknown[]> = (request: FastifyRequest, ...args: Args) => boolean | Promise<boolean>;

const bodies = () => lruCache<{ json: string; gzipped: Buffer }>(10_000);
const drawPractice = (exercise: Exercise) =>
  fileWorkers.run('drawPractice', exercise).catch(refusing(tooCostly));

/** The course that this server teaches: the built-in lessons, and over them those of `--lessons`. */
export class Library {
  /** What is wrong in the `--lessons` folder. */
  faults: string[] = [];
  /** Each may admit a request to the teacher guides. */
  readonly teacherRules: Rule<[]>[] = [];
  /** Each may hold back an exercise's practice variants, which carry solutions, as while it is assigned. */
  readonly withholdRules: Rule<[exercise: string]>[] = [];

  readonly #options: ServerOptions;
  #built: Course | undefined;
  #own: Course | undefined;
  #files: ReturnType<typeof publish> | undefined;
  #bodies = bodies();

  constructor(options: ServerOptions) {
    this.#options = options;
  }

  get course(): Course {
    return this.#own ?? this.#builtIn;
  }

  get #builtIn() {
    return (this.#built ??= readBuiltCourse(this.#options.packageDir));
  }

  /** A file under `course/`, made and compressed once. */
  file(path: string) {
    const make = (this.#files ??= publish(this.course, drawPractice)).get(path);
    if (!make) return undefined;
    return this.#bodies(path, async () => {
      const json = JSON.stringify(await make());
      return { json, gzipped: await promisify(gzip)(json) };
    });
  }

  /** Compiles the folder afresh. A lesson that now has a fault stays as it last worked. */
  async load(folder: string) {
    const { root, course, faults } = await compileLessons(folder, this.#options.packageDir);
    course.lessons = { ...this.#builtIn.lessons, ...course.lessons };
    for (const [id, last] of Object.entries(this.#own?.lessons ?? {})) {
      if (!faults.some(({ file }) => file.startsWith(`${last.assets.folder}/`))) continue;
      course.lessons[id] = last;
      course.modules[last.lesson.module] ??= this.course.modules[last.lesson.module];
    }
    this.faults = faults.map((fault) => faultText({ ...fault, file: join(root, fault.file) }));
    this.#own = course;
    this.#files = undefined;
    this.#bodies = bodies();
  }
}

const libraries = new WeakMap<Context, Library>();

export function libraryOf(context: Context): Library {
  if (!libraries.has(context)) libraries.set(context, new Library(context.options));
  return libraries.get(context)!;
}
