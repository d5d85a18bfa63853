import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { FastifyRequest } from 'fastify';
import type { Course } from '../../src/lesson/compile/course';
import { faultText } from '../../src/lesson/compile/fault';
import { publish } from '../../src/lesson/compile/publish';
import type { Context, ServerOptions } from '../context';
import { readBuiltCourse, readFolder } from './folder';

type Rule<Args extends unknown[]> = (request: FastifyRequest, ...args: Args) => boolean | Promise<boolean>;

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
  #bodies = new Map<string, Promise<{ json: string; gzipped: Buffer }>>();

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
    const make = (this.#files ??= publish(this.course)).get(path);
    if (make && !this.#bodies.has(path)) {
      const json = Promise.resolve(make()).then((content) => JSON.stringify(content));
      this.#bodies.set(
        path,
        json.then((text) => ({ json: text, gzipped: gzipSync(text) })),
      );
    }
    return this.#bodies.get(path);
  }

  /** Compiles the folder afresh. A lesson that now has a fault stays as it last worked. */
  async load(folder: string) {
    const { compileCourse } = await import('../../src/lesson/compile/course');
    const { root, files } = readFolder(folder);
    const { course, faults } = await compileCourse(files, this.#builtIn);
    for (const [id, last] of Object.entries(this.#own?.lessons ?? {})) {
      if (!faults.some(({ file }) => file.startsWith(`${last.assets.folder}/`))) continue;
      course.lessons[id] = last;
      course.modules[last.lesson.module] ??= this.course.modules[last.lesson.module];
    }
    this.faults = faults.map((fault) => faultText({ ...fault, file: join(root, fault.file) }));
    this.#own = course;
    this.#files = undefined;
    this.#bodies = new Map();
  }
}

const libraries = new WeakMap<Context, Library>();

export function libraryOf(context: Context): Library {
  if (!libraries.has(context)) libraries.set(context, new Library(context.options));
  return libraries.get(context)!;
}
