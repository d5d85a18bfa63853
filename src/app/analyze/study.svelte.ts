import type { Advice, Analysis } from '../../core/advisor/advise';
import type { Wish } from '../../core/advisor/recommend';
import type { Chain } from '../../core/import/traces/chain';
import type { ImportOptions } from '../../core/import/options';
import { Analyst } from './analyst';
import type { Trouble } from './worker';

export interface Source {
  file: File;
  options: ImportOptions;
}

/** What the page has open. It changes only when a reading succeeds, and outlives a visit to a lab. */
class Study {
  shown = $state.raw<Source & ({ advice: Analysis } | { chain: Chain })>();
  wish = $state.raw<Wish>({ sizeMs: 60_000, keep: 0.999 });
  reading = $state.raw<{ name: string; share: number }>();
  trouble = $state.raw<Trouble & Source>();
  /** Advice for another wish is on its way. */
  rethinking = $state(false);
  #holder: Analyst | undefined;
  #reader: Analyst | undefined;

  async open(file: File, options: ImportOptions = {}) {
    this.cancel();
    this.reading = { name: file.name, share: 0 };
    const analyst = new Analyst(
      (share) => analyst === this.#reader && (this.reading = { name: file.name, share }),
    );
    this.#reader = analyst;
    const { wish } = this;
    const answer = await analyst.ask({ file, options, wish });
    if (!answer || 'scenario' in answer) return;
    this.#reader = this.reading = undefined;
    if ('trouble' in answer) {
      this.trouble = { ...answer.trouble, file, options };
      return analyst.stop();
    }
    this.#holder?.stop();
    this.#holder = analyst;
    this.shown = { ...answer, file, options };
    this.rethinking = false;
    if (wish !== this.wish && 'advice' in answer) void this.want({});
  }

  /** Reads a file again, with one thing about it settled. */
  settle({ file, options }: Source, option: keyof ImportOptions, value: string | undefined) {
    void this.open(file, { ...options, [option]: value });
  }

  cancel() {
    this.#reader?.stop();
    this.#reader = this.reading = this.trouble = undefined;
  }

  async want(change: Partial<Wish>) {
    const wish = (this.wish = { ...this.wish, ...change });
    this.rethinking = true;
    const answer = await this.#holder?.ask({ wish });
    if (!answer || wish !== this.wish || !this.shown) return;
    const { file, options } = this.shown;
    this.rethinking = false;
    if ('advice' in answer) this.shown = { ...answer, file, options };
    if ('trouble' in answer) this.trouble = { ...answer.trouble, file, options };
  }

  async scenarioOf({ settings }: Advice, title: string) {
    const answer = await this.#holder?.ask({ settings, title });
    return answer && 'scenario' in answer ? answer.scenario : undefined;
  }
}

export const study = new Study();
