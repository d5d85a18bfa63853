import type { BudgetJson } from './schema';

/** The chain that the lab opens with, and that a lab server hosts until it is given another. */
export const exampleChain: BudgetJson = {
  version: 1,
  kind: 'budget',
  title: 'The budget chain',
  budget: '3000ms',
  propagation: 'deadline',
  calls: [
    {
      name: 'gateway',
      network: '50ms',
      queue: '10ms',
      work: '80ms',
      calls: [
        {
          name: 'service-a',
          network: '30ms',
          work: '200ms',
          margin: '50ms',
          calls: [
            { name: 'db', work: '150ms' },
            { name: 'service-b', work: '100ms' },
          ],
        },
      ],
    },
  ],
};
