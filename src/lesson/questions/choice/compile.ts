import { InputError } from '../../../core/problem';
import type { Source } from '../../compile/markup';
import { prose } from '../../compile/prose';
import { partsOf, responseOf, revealOf } from '../../compile/question-parts';
import type { Stage } from '../../compile/stage';
import type { QuestionCompiler } from '../../compile/tasks';
import type { Task } from '../../model';

function compile(stage: Stage, node: Source): Task<'choice'> {
  const { rest, each, help } = partsOf(stage, node, ['option']);
  const prompt = prose(stage, rest);
  const predict = node.tag === 'predict';
  const reveal = predict ? revealOf(stage, stage.attributes('predict', node)) : undefined;
  const written = each('option', (option) => {
    const given = stage.attributes('option', option);
    const correct = stage.holds(given.correct ?? false);
    const response = responseOf(
      stage,
      option,
      correct ? { ...given, belief: undefined, detour: undefined } : given,
    );
    return { label: String(given.primary), correct, response };
  });
  const options = stage.draws?.shuffle(written) ?? written;
  const labels = options.map(({ label }) => label);
  const right = options.filter(({ correct }) => correct);
  if (options.length < 2) throw new InputError('A choice needs at least two options.');
  if (right.length !== 1)
    throw new InputError(`Exactly one option must be correct, and ${right.length} are.`);
  const twin = labels.find((label, index) => labels.indexOf(label) < index);
  if (twin) throw new InputError(`Two options read "${twin}".`);
  const { hints, solution } = help();
  return {
    ask: { type: 'choice', prompt, predict, options: labels },
    key: {
      type: 'choice',
      option: options.indexOf(right[0]),
      responses: options.map(({ response }) => response),
      hints,
      solution: solution.length > 0 ? solution : right[0].response.feedback,
    },
    reveal,
  };
}

export default { tags: ['predict', 'choice'], compile } satisfies QuestionCompiler<'choice'>;
