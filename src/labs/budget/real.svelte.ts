import { connect } from '../../client/connect';
import type { BudgetJson } from '../../core/budget/schema';
import { HOPS_PATH, measuredRun, type MeasuredRun } from '../../protocol/hops';

/** The last real run, which holds only for the scenario that it ran. */
export class RealRuns {
  running = $state(false);
  #last = $state.raw<{ json: BudgetJson; measured?: MeasuredRun; problem?: string; url?: string }>();

  of(json: BudgetJson) {
    return this.#last?.json === json ? this.#last : undefined;
  }

  async run(json: BudgetJson) {
    if (this.running) return;
    this.running = true;
    try {
      const connection = await connect();
      const response = await connection.request(HOPS_PATH, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ ...json, baseline: undefined }),
      });
      const body: unknown = await response.json();
      this.#last = response.ok
        ? { json, measured: measuredRun.parse(body), url: connection.url + HOPS_PATH }
        : { json, problem: (body as { message: string }).message };
    } catch (error) {
      this.#last = { json, problem: (error as Error).message };
    } finally {
      this.running = false;
    }
  }
}
