import * as z from 'zod/mini';
import type { Json } from '../../../core/json';
import { cellWork, type Cell, type CellWork, type PackedCall } from '../../cells/cell';
import type { QuestionType } from '../../question';
import { markResults } from './results';

declare module '../../model' {
  interface QuestionModels {
    code: {
      ask: { cell: Cell; calls?: PackedCall[] };
      key: { cell: Cell; expected?: Json[] };
      submission: { results: Json[]; work?: CellWork };
    };
  }
}

export default {
  words: { name: 'Code', heading: 'Write the code', action: 'Check my answer', right: 'You did it.' },
  submission: z.object({ type: z.literal('code'), results: z.array(z.any()), work: z.optional(cellWork) }),
  mark({ ask, key }, { results }) {
    const { correct, message } = markResults(key.cell, ask.calls ?? [], key.expected ?? [], results);
    return { correct, score: Number(correct), feedback: [message] };
  },
  solve: ({ key }) => ({ type: 'code', results: key.expected ?? [] }),
  solution: ({ key }) => ({ text: key.solution, code: key.cell.solution }),
  offersSolution: (key) => key.solution.length > 0,
  keepsSecret: () => true,
  cellOf: (ask) => ask,
} satisfies QuestionType<'code'>;
