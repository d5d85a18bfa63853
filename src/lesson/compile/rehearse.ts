import { InputError } from '../../core/problem';
import { unpacked } from '../cells/cell';
import { mark, variant, type Exercise } from '../exercise';
import type { Submission, Variant } from '../model';
import { patched } from '../patch';
import { faultOf, type Fault } from './fault';

export const SEEDS = 100;

/** The author's own answer to a variant. */
export async function solutionOf({ shown: { ask, scene }, key }: Variant): Promise<Submission> {
  switch (key.type) {
    case 'choice':
      return { type: 'choice', option: key.option };
    case 'fill':
      return { type: 'fill', values: key.answers.map(({ value }) => String(value)) };
    case 'goal':
      return { type: 'goal', scenario: patched(scene!.scenario, key.set) };
    case 'write':
      return { type: 'write', text: 'A written answer is for a person to mark.' };
    case 'code': {
      const { solutionResults } = await import('../cells/exercise');
      return {
        type: 'code',
        results: await solutionResults(key.cell, (ask.type === 'code' && ask.calls?.map(unpacked)) || []),
      };
    }
  }
}

/** Draws many variants, and hands in each one's solution as a student would. Stops at the first fault. */
export async function exerciseFaults(
  exercise: Exercise,
  starting?: (part: string) => void,
): Promise<Fault[]> {
  const seen = new Set<string>();
  for (let seed = 0; seed < SEEDS; seed++) {
    starting?.(`seed ${seed}`);
    try {
      const drawn = await variant(exercise, seed);
      if (seen.size < 2) seen.add(JSON.stringify(drawn.shown));
      if (!(await mark(drawn, await solutionOf(drawn))).correct)
        throw new InputError('Its own solution is marked wrong.');
    } catch (error) {
      const fault = faultOf(exercise.file, error);
      return [{ ...fault, message: `With seed ${seed}: ${fault.message}` }];
    }
  }
  if (seen.size > 1 || exercise.type === 'write') return [];
  return [
    {
      file: exercise.file,
      line: 1,
      message: 'Every seed gives the same question. Draw its numbers with {% let %}.',
    },
  ];
}
