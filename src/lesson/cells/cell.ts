import * as z from 'zod/mini';
import type { Json } from '../../core/json';

export const LANGUAGES = ['typescript', 'python'] as const;
export type Language = (typeof LANGUAGES)[number];
export type Sources = Record<Language, string>;

/** The arguments of one call of a cell's function. */
export type Call = readonly Json[];

/** A call as JSON. An exercise's input travels so, as the server would spend most of its time reading and writing it. */
export type PackedCall = string;
export const unpacked = (call: PackedCall): Call => JSON.parse(call);

export interface CellTest {
  name?: string;
  args: Call;
  expected: Json;
}

/** A compiled cell: plain JSON. */
export interface Cell {
  /** The function to write, as TypeScript spells it. */
  name: string;
  start: Sources;
  /** Left out of what a student is sent for an assignment. */
  solution?: Sources;
  tests: CellTest[];
  /** The text of plot.ts, by which the function drives the lab. */
  plot?: string;
  /** The text of large.ts, which makes the input that an exercise is marked on. */
  large?: string;
}

export const MOST_CODE_CHARACTERS = 20_000;

const code = z.optional(z.string().check(z.maxLength(MOST_CODE_CHARACTERS)));

/** What a learner has done in a cell. A language with no code is still at its start. */
export const cellWork = z.object({
  language: z.enum(LANGUAGES),
  code: z.object({ typescript: code, python: code }),
});
export type CellWork = z.infer<typeof cellWork>;

export interface CellProblem {
  file: string;
  line?: number;
  message: string;
}

/** `countPerWindow` is `count_per_window` in Python. */
export const functionName = ({ name }: Pick<Cell, 'name'>, language: Language) =>
  language === 'python' ? name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : name;
