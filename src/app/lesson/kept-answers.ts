import type { Submission } from '../../lesson/model';
import type { LessonProgress } from '../../lesson/progress';
import { submission } from '../../lesson/question';

/** What a learner has put into a lesson's questions, by step. Progress holds text and code apart from other answers. */
export type Work = Pick<LessonProgress, 'texts' | 'cells' | 'drafts' | 'replaced'>;

export function answerIn(work: Work | undefined, step: string): Submission | undefined {
  const text = work?.texts[step];
  return submission.safeParse(work?.drafts?.[step] ?? { type: 'write', text }).data;
}

export const keeping = (work: Work | undefined, step: string, answer: Submission): Partial<Work> =>
  'text' in answer
    ? { texts: { ...work?.texts, [step]: answer.text } }
    : { drafts: { ...work?.drafts, [step]: answer as never } };
