import { prose } from '../../compile/prose';
import { partsOf } from '../../compile/question-parts';
import type { QuestionCompiler } from '../../compile/tasks';

export default {
  tags: ['write'],
  compile(stage, node) {
    const { rest, help } = partsOf(stage, node, []);
    return { ask: { type: 'write', prompt: prose(stage, rest) }, key: { type: 'write', ...help() } };
  },
} satisfies QuestionCompiler<'write'>;
