import type { IncomingMessage, ServerResponse } from 'node:http';
import { exampleChain } from '../../src/core/budget/example';
import { requestTotals } from '../../src/core/budget/facts';
import { parseScenario, type Scenario } from '../../src/core/budget/scenario';
import { simulate } from '../../src/core/budget/simulate';
import { InputError } from '../../src/core/problem';
import { quoted } from '../../src/core/schema';
import { seconds } from '../../src/core/time';
import { counted, listed } from '../../src/core/words';
import { REAL_RUN_LIMITS as LIMITS, type MeasuredRun } from '../../src/protocol/hops';
import { HttpError } from '../http/errors';
import { measuredOf } from './answers';
import { RealRun } from './real-run';
import { HopServer } from './hop-server';

const example = parseScenario(exampleChain);

/** Each lab's chain, and the limits that keep its runs from slowing the others. */
export class Hosting {
  readonly #labs = new WeakMap<object, { scenario: Scenario; runs: number }>();
  #hopServer: Promise<HopServer> | undefined;
  #calls = 0;

  /** Makes this the lab's chain, and names its hops. */
  host(lab: object, json: unknown): string[] {
    const scenario = parseScenario(json);
    const { design, seed, show } = scenario;
    if (design.mostCalls > LIMITS.calls) {
      throw new InputError(
        `This chain can make ${counted(design.mostCalls, 'call')}, and a real run may make ${LIMITS.calls}. Use fewer attempts or copies.`,
      );
    }
    const { quietMs } = requestTotals(simulate(design, seed, show));
    if (quietMs > LIMITS.durationMs) {
      throw new InputError(
        `This request keeps hops busy for ${seconds(quietMs)}, and a real run may last ${seconds(LIMITS.durationMs)}. Shorten the budget or the work.`,
      );
    }
    this.#of(lab).scenario = { ...scenario, baseline: undefined };
    return design.hops.slice(1).map(({ id }) => id);
  }

  /** Sends the lab's chain one request, as its client. */
  run(lab: object): Promise<MeasuredRun> {
    return this.#within(lab, async (hopServer, scenario) => {
      const run = new RealRun(hopServer, scenario);
      run.sendAsClient();
      if (await run.finished) return measuredOf(run.request, run.headers);
      throw new HttpError(504, `The run was stopped: a real run may last ${seconds(LIMITS.durationMs)}.`);
    });
  }

  /** Lets one hop answer someone's own request. `take` is called once nothing can refuse it. */
  answer(lab: object, name: string, take: () => [IncomingMessage, ServerResponse]) {
    return this.#within(lab, async (hopServer, scenario) => {
      const hops = scenario.design.hops.slice(1);
      const hop = hops.find(({ id }) => id === name);
      if (!hop)
        throw new HttpError(
          404,
          `There is no hop ${quoted(name)}. This lab's chain has ${listed(hops.map(({ id }) => id))}.`,
        );
      const run = new RealRun(hopServer, scenario, hop);
      run.arrive(run.request.attempts[0], ...take());
      await run.finished;
    });
  }

  async close() {
    (await this.#hopServer)?.close();
  }

  #of(lab: object) {
    const state = this.#labs.get(lab) ?? { scenario: example, runs: 0 };
    this.#labs.set(lab, state);
    return state;
  }

  async #within<Result>(lab: object, work: (hopServer: HopServer, scenario: Scenario) => Promise<Result>) {
    const state = this.#of(lab);
    const { scenario } = state;
    const { mostCalls } = scenario.design;
    if (state.runs >= LIMITS.atOncePerLab)
      throw new HttpError(
        429,
        `A lab may have ${LIMITS.atOncePerLab} real runs going at once. Wait for one to end.`,
      );
    if (this.#calls + mostCalls > LIMITS.callsAtOnce)
      throw new HttpError(503, 'The server is busy with other real runs. Try again in a few seconds.');
    state.runs++;
    this.#calls += mostCalls;
    try {
      return await work(await (this.#hopServer ??= HopServer.open()), scenario);
    } finally {
      state.runs--;
      this.#calls -= mostCalls;
    }
  }
}
