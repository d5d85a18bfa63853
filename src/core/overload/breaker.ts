import type { Scenario } from './scenario';

type Settings = NonNullable<Scenario['client']['breaker']>;

/** A circuit breaker shared by all clients. Requests are known by their number, which rises with time. */
export class Breaker {
  readonly #settings: Settings;
  readonly #flipsMs: number[];
  readonly #recent: Uint8Array;
  #state: 'closed' | 'open' | 'probing' = 'closed';
  #seen = 0;
  #failures = 0;
  #probeAtMs = 0;
  /** Requests before this one were sent before the last change of state, and do not count. */
  #firstCounted = 0;
  #latest = -1;

  constructor(settings: Settings, flipsMs: number[]) {
    this.#settings = settings;
    this.#flipsMs = flipsMs;
    this.#recent = new Uint8Array(settings.window);
  }

  admits(request: number, nowMs: number): boolean {
    if (this.#state === 'open' && nowMs >= this.#probeAtMs) this.#state = 'probing';
    else if (this.#state !== 'closed') return false;
    this.#latest = request;
    return true;
  }

  record(request: number, failed: boolean, nowMs: number) {
    if (request < this.#firstCounted) return;
    if (this.#state === 'probing') return this.#become(failed ? 'open' : 'closed', nowMs);
    const { window, failures } = this.#settings;
    const slot = this.#seen++ % window;
    this.#failures += Number(failed) - this.#recent[slot];
    this.#recent[slot] = Number(failed);
    if (this.#seen >= window && this.#failures >= failures) this.#become('open', nowMs);
  }

  #become(state: 'closed' | 'open', nowMs: number) {
    if (state === 'closed' || this.#state === 'closed') this.#flipsMs.push(nowMs);
    this.#state = state;
    this.#probeAtMs = nowMs + this.#settings.openFor;
    this.#firstCounted = this.#latest + 1;
    this.#seen = this.#failures = 0;
    this.#recent.fill(0);
  }
}
