import type { QuestionName, Submission, Task } from '../model';
import { atLine } from './fault';
import type { Source } from './markup';
import { lessonNamed } from './prose';
import type { Stage } from './stage';
import type { TagName } from './tags';

/** The default export of `questions/NAME/compile.ts`. It is apart from the rest, as no page needs it. */
export interface QuestionCompiler<Name extends QuestionName = QuestionName> {
  tags: TagName[];
  compile(stage: Stage, node: Source): Task<Name>;
  /** Makes one student's version of an exercise, where the seed decides more than its text. */
  vary?(task: Task<Name>, seed: number): Promise<Task<Name>>;
  /** The author's answer, where it can be worked out without the key that will mark it. */
  solve?(task: Task<Name>): Promise<Submission<Name>>;
}

const compilers = import.meta.glob<QuestionCompiler>('../questions/*/compile.ts', {
  eager: true,
  import: 'default',
});

export const compilerOf = ({ type }: { type: QuestionName }) => compilers[`../questions/${type}/compile.ts`];

export const TASK_TAGS = Object.values(compilers).flatMap(({ tags }) => tags);

export function taskOf(stage: Stage, node: Source): Task {
  return atLine(node.line, () => {
    const name = node.tag as TagName;
    const { from, review } = stage.attributes(name, node) as { from?: string; review?: string };
    const task = Object.values(compilers)
      .find(({ tags }) => tags.includes(name))!
      .compile(stage, node);
    return { ...task, ask: { ...task.ask, from: from ? lessonNamed(stage, from) : undefined }, review };
  });
}
