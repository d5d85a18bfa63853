import * as z from 'zod/mini';
import { unreadable } from '../../marks';
import type { QuestionType } from '../../question';

declare module '../../model' {
  interface QuestionModels {
    write: { ask: object; key: object; submission: { text: string } };
  }
}

export const MOST_CHARACTERS = 20_000;

export default {
  words: {
    name: 'Written: you mark it',
    heading: 'In your own words',
    action: 'Keep my answer',
    right: 'Your answer is kept.',
  },
  submission: z.object({ type: z.literal('write'), text: z.string().check(z.maxLength(MOST_CHARACTERS)) }),
  mark: ({ key }, { text }) =>
    text.trim()
      ? { correct: true, score: null, feedback: key.solution }
      : unreadable('Write your answer first.'),
  solve: () => ({ type: 'write', text: 'A written answer is for a person to mark.' }),
  markedByPerson: true,
} satisfies QuestionType<'write'>;
