import type { Sources } from './cells/cell';
import type { Ask, Key, LessonLink, Mark, Rich, Variant } from './model';

/** A wrong belief, with the lesson that treats it. */
export interface Diagnosis {
  statement: string;
  lesson: LessonLink;
}

export interface Solution {
  /** The right choice or values, in a line. */
  answer?: string;
  text: Rich;
  code?: Sources;
}

export function solutionTo({ shown: { ask }, key }: Variant): Solution {
  if (key.type === 'fill')
    return { answer: key.answers.map(({ value }) => value).join(' · '), text: key.solution };
  if (key.type === 'choice' && ask.type === 'choice') {
    return {
      answer: ask.options[key.option],
      text: [...key.responses[key.option].feedback, ...key.solution],
    };
  }
  return { text: key.solution, code: key.type === 'code' ? key.cell.solution : undefined };
}

/** A mark without the author's feedback, which works the answer out. What is left says only what went wrong. */
export function withoutSolution(
  { correct, score, parts, unreadable, feedback }: Mark,
  type: Key['type'],
): Mark {
  const isOurs = unreadable || type === 'code' || (type === 'goal' && !parts);
  return { correct, score, parts, unreadable, feedback: isOurs ? feedback : [] };
}

/** What an instructor picks from. */
export interface Catalogue {
  title: string;
  lessons: (LessonLink & {
    minutes: number;
    exercises: { id: string; title: string; type: Ask['type'] }[];
  })[];
}
