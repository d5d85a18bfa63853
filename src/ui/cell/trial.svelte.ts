import type { Json } from '../../core/json';
import { InputError } from '../../core/problem';
import { counted } from '../../core/words';
import type { Call, Cell, Language } from '../../lesson/cells/cell';
import { CodeError, failureOf, valuesOf, type Failure } from '../../lesson/cells/job';
import { judge, testJob, type Verdict } from '../../lesson/cells/verdict';
import type { LogRecord } from '../../protocol/log';
import type { Workbench } from '../workbench.svelte';
import { interpreters } from './interpreter.svelte';
import { plotsOf, type Plots } from './plots';

/** One press of Run: the code as it then stood, and what came of it. */
export class Trial {
  output = '';
  /** Empty if the code failed before its first test. */
  verdicts: Verdict[] = [];
  failure = $state.raw<Failure>();

  readonly cell: Cell;
  readonly language: Language;
  readonly code: string;
  #crashed = false;
  #topic: Json[] = [];

  constructor(cell: Cell, language: Language, code: string) {
    this.cell = cell;
    this.language = language;
    this.code = code;
  }

  get passed() {
    return this.verdicts.length > 0 && this.verdicts.every(({ passed }) => passed);
  }

  get summary() {
    const all = this.verdicts.length;
    const passes = this.verdicts.filter(({ passed }) => passed).length;
    if (all === 0) return 'No test was run.';
    if (this.passed) return all === 1 ? 'The test passes.' : `All ${all} tests pass.`;
    return `${passes} of ${counted(all, 'test')} ${passes === 1 ? 'passes' : 'pass'}.`;
  }

  async test(records: readonly LogRecord[]) {
    const topic = records.map(({ partition, offset, key, value, timestampMs }) => ({
      partition,
      offset,
      key,
      value,
      timestamp: timestampMs,
    }));
    this.#topic = topic;
    const outcome = await interpreters[this.language].run({
      ...testJob(this.cell, this.language, this.code),
      topic,
    });
    this.output = outcome.output;
    this.verdicts = outcome.failure ? [] : judge(this.cell, outcome);
    this.failure = failureOf(outcome);
    this.#crashed = this.failure !== undefined;
  }

  /** What the function returns for an exercise's large input. */
  results(calls: readonly Call[]): Promise<Json[] | undefined> {
    return this.#further('On the large input', async () => valuesOf(await this.#call(calls)));
  }

  plots(bench: Workbench): Promise<Plots | undefined> {
    return this.#further('For the plot', () => plotsOf(this.cell, bench, (calls) => this.#call(calls)));
  }

  #call(calls: readonly Call[]) {
    const job = { ...testJob(this.cell, this.language, this.code), calls, topic: this.#topic };
    return interpreters[this.language].run(job);
  }

  async #further<Result>(where: string, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.#crashed) return undefined;
    try {
      const result = await work();
      this.failure = undefined;
      return result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [first] = error.message.split('\n');
      this.failure = {
        message: `${where}: ${first}`,
        line: error instanceof CodeError ? error.line : undefined,
      };
      return undefined;
    }
  }
}
