import { connect } from '../../client/connect';
import type { BudgetJson } from '../../core/budget/schema';
import { valueAt } from '../../core/json';
import { HOPS_PATH, measuredRun, type MeasuredRun } from '../../protocol/hops';

type Outcome = { measured?: MeasuredRun; problem?: string; url?: string };

async function measure(json: BudgetJson, signal: AbortSignal): Promise<Outcome> {
  const connection = connect();
  const response = await connection
    .request(HOPS_PATH, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ...json, baseline: undefined }),
      signal,
    })
    .catch(() => undefined);
  if (!response) return { problem: 'The lab server cannot be reached. Check the connection, and try again.' };
  // A proxy in front of the server answers with a page of its own.
  const body: unknown = await response.json().catch(() => undefined);
  const { data: measured } = measuredRun.safeParse(body);
  if (measured) return { measured, url: connection.url + HOPS_PATH };
  const message = valueAt(body, ['message']);
  if (typeof message === 'string') return { problem: message };
  return { problem: `The lab server did not answer (HTTP ${response.status}). Try again in a moment.` };
}

/** The last real run, which holds only for the scenario that it ran. */
export class RealRuns {
  #running = $state.raw<AbortController>();
  #last = $state.raw<Outcome & { json: BudgetJson }>();

  get running() {
    return this.#running !== undefined;
  }

  of(json: BudgetJson): Outcome | undefined {
    return this.#last?.json === json ? this.#last : undefined;
  }

  async run(json: BudgetJson) {
    const { signal } = (this.#running = new AbortController());
    this.#last = undefined;
    const outcome = await measure(json, signal);
    if (signal.aborted) return;
    this.#last = { ...outcome, json };
    this.#running = undefined;
  }

  cancel() {
    this.#running?.abort();
    this.#running = undefined;
  }
}
