import * as z from 'zod/mini';
import type { ScenarioJson } from '../core/kind';
import { seeded } from '../core/random';
import { cellWork } from './cells/cell';
import { LineError } from './compile/fault';
import type { Source } from './compile/markup';
import { Redraw } from './compile/prose';
import { loadKinds, Stage, type Assets, type Kinds, type Names } from './compile/stage';
import { contentOf } from './compile/step';
import { failed } from './judge';
import { judgeVariant } from './judge-variant';
import type { Ask, Mark, Submission, Variant } from './model';

/** A question whose numbers are drawn from a seed. It holds its answers, so it stays on the server. */
export interface Exercise {
  /** `LESSON/NAME`. */
  id: string;
  lesson: string;
  title: string;
  type: Ask['type'];
  /** Whether the review page may ask it, which shows solutions to other numbers. */
  practice: boolean;
  /** The seeds below this are published for practice, and no student is assigned what they draw. */
  practiceVariants?: number;
  /** The wrong beliefs that its answers can show. */
  beliefs: string[];
  file: string;
  nodes: Source[];
  assets: Assets;
  names: Names;
}

export type Template = Pick<Exercise, 'id' | 'title' | 'nodes' | 'assets' | 'names'>;

const MOST_DRAWS = 200;
let kinds: Promise<Kinds> | undefined;

async function drawn({ nodes, names, assets }: Template, seed: number) {
  const loaded = await (kinds ??= loadKinds());
  const random = seeded(seed);
  for (let draw = 1; ; draw++) {
    try {
      return contentOf(new Stage(loaded, names, assets, random), nodes);
    } catch (error) {
      if (!(error instanceof Redraw)) throw error;
      if (draw === MOST_DRAWS)
        throw new LineError(
          Number(error.message),
          `${MOST_DRAWS} draws in a row failed this. Narrow the ranges above it.`,
        );
    }
  }
}

/** The same exercise and seed (a 32-bit whole number) always give the same variant. */
export async function variant(exercise: Template, seed: number): Promise<Variant> {
  const { scene, body, task, after, taskLine = 1, terminal } = await drawn(exercise, seed);
  if (!task) throw new LineError(1, 'An exercise needs a question, such as {% number %} or {% goal %}.');
  if (scene?.view.topic || terminal)
    throw new LineError(taskLine, 'An exercise cannot use a topic or the terminal.');
  let { ask, key } = task;
  if (ask.type === 'code' && key.type === 'code') {
    const { largeInput, withoutAnswers } = await import('./cells/exercise');
    const { calls, expected } = await largeInput(ask.cell, seed);
    ask = { ...ask, cell: withoutAnswers(ask.cell), calls };
    key = { ...key, expected };
  }
  return {
    shown: { exercise: exercise.id, title: exercise.title, scene, body, ask, reveal: task.reveal },
    key: { ...key, solution: [...key.solution, ...after] },
  };
}

/** Checks a submission that came over the network. */
export const submission: z.ZodMiniType<Submission> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('choice'), option: z.int().check(z.gte(0)) }),
  z.object({
    type: z.literal('fill'),
    values: z.array(z.string().check(z.maxLength(200))).check(z.maxLength(200)),
  }),
  z.object({
    type: z.literal('goal'),
    scenario: z.custom<ScenarioJson>((json) => typeof json === 'object' && json !== null),
  }),
  z.object({ type: z.literal('write'), text: z.string().check(z.maxLength(20_000)) }),
  z.object({ type: z.literal('code'), results: z.array(z.any()), work: z.optional(cellWork) }),
]);

/** Marks from the submitted answer, settings or output. Nothing that the learner wrote is run. */
export async function mark(variant: Variant, given: Submission): Promise<Mark> {
  const { ask } = variant.shown;
  const { key } = variant;
  if (ask.type === 'code' && key.type === 'code' && given.type === 'code') {
    const { markResults } = await import('./cells/exercise');
    const { correct, message } = markResults(key.cell, ask.calls ?? [], key.expected ?? [], given.results);
    return { ...failed(message), correct, score: Number(correct) };
  }
  return judgeVariant(variant, given);
}
