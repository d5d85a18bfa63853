import { SvelteMap } from 'svelte/reactivity';
import type { OverloadJson } from '../../core/overload/scenario';
import { inWorker } from './background';
import type { Study } from './worker';

const SETTLE_MS = 250;
const MOST_KEPT = 300;

/** Many-seed results for a changing list of scenarios, worked out in a worker once their panel is in sight. */
export class Studies {
  problem = $state<string>();
  #inSight = $state(false);
  readonly #done = new SvelteMap<string, Study>();

  constructor(scenarios: () => OverloadJson[], seeds: number) {
    $effect(() => {
      if (!this.#inSight) return;
      const wanted = scenarios();
      const job = new AbortController();
      const timer = setTimeout(() => this.#start(wanted, seeds, job.signal), SETTLE_MS);
      return () => {
        clearTimeout(timer);
        job.abort();
      };
    });
  }

  of(json: OverloadJson): Study | undefined {
    return this.#done.get(JSON.stringify(json));
  }

  watch = (panel: Element) => {
    const observer = new IntersectionObserver((entries) => (this.#inSight = entries.at(-1)!.isIntersecting));
    observer.observe(panel);
    return () => observer.disconnect();
  };

  #start(wanted: OverloadJson[], seeds: number, signal: AbortSignal) {
    if (this.#done.size > MOST_KEPT) this.#done.clear();
    const studies = wanted.filter((json) => !this.of(json));
    if (studies.length === 0) return;
    this.problem = undefined;
    let next = 0;
    inWorker({ studies, seeds }, signal, (reply) => {
      if ('study' in reply) this.#done.set(JSON.stringify(studies[next++]), reply.study);
    }).catch((error: Error) => signal.aborted || (this.problem = error.message));
  }
}
