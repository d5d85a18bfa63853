import type { Report } from '../kind';
import { contractOf } from './contract';
import { notesOf } from './notes';
import { resultOf } from './result';
import { review } from './review';
import { scenarioSchema } from './schema';
import { tablesOf } from './tables';
import type { BudgetTrace } from './trace';

export default {
  schema: scenarioSchema,
  result: resultOf,
  reasons: ({ request }) => ({ notes: notesOf(request) }),
  tables: tablesOf,
  review: ({ scenario }) => review(scenario),
  contract: contractOf,
} satisfies Report<BudgetTrace>;
