import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { problemSentence } from './problem';
import { parseWith } from './schema';

const schema = z.strictObject({ exercises: z.array(z.object({ points: z.number().check(z.lte(9)) })) });

it.each([
  [{ exercises: [{ points: 1 }, { points: 10 }] }, 'The points of exercise 2 must be at most 9.'],
  [
    { exercises: [], allowedLatenes: 1 },
    '"allowedLatenes" is not a field here. Remove it, or use exercises.',
  ],
])('words the refusal of %j without a path', (json, sentence) => {
  expect.assertions(1);
  try {
    parseWith(schema, json);
  } catch ({ problems }) {
    expect(problems.map((problem) => problemSentence(problem))).toEqual([sentence]);
  }
});
