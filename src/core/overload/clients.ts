import type { Scheduler } from '../scheduler';
import { Breaker } from './breaker';
import { drawsFor } from './draws';
import { Event } from './events';
import { addCall, addRequest, HEDGE, Outcome, type RequestLog } from './request-log';
import type { Scenario } from './scenario';
import { Server, type Caller } from './server';

/** Ten additions of 0.1 fall just short of 1 in floating point. */
const ONE_TOKEN = 1 - 1e-9;

/** Everyone who calls the server: they send, wait, give up and try again. */
export class Clients implements Caller {
  readonly server: Server;
  readonly #scenario: Scenario;
  readonly #log: RequestLog;
  readonly #clock: Scheduler;
  readonly #draws: ReturnType<typeof drawsFor>;
  readonly #breaker: Breaker | undefined;
  #tokens: number;
  #watching = false;

  constructor(scenario: Scenario, log: RequestLog, clock: Scheduler) {
    const { load, client } = scenario;
    this.server = new Server(scenario, log, clock, this);
    this.#scenario = scenario;
    this.#log = log;
    this.#clock = clock;
    this.#draws = drawsFor(scenario);
    this.#breaker = client.breaker && new Breaker(client.breaker, log.breakerFlipsMs);
    this.#tokens = client.retryBudget?.tokens ?? Infinity;
    if (load.arrivals === 'closed') for (let each = 0; each < load.clients; each++) this.#callAt(0);
    else this.#planArrival();
  }

  call() {
    const { retryBudget, hedge } = this.#scenario.client;
    const call = addCall(this.#log);
    this.#log.calls.beganMs[call] = this.#clock.nowMs;
    if (retryBudget) this.#tokens = Math.min(retryBudget.tokens, this.#tokens + retryBudget.perCall);
    if (hedge) this.#clock.at(this.#clock.nowMs + hedge.after, Event.Hedge, call);
    this.#planArrival();
    this.#attempt(call, this.#draws.firstWorkMs());
  }

  retry(call: number) {
    this.#attempt(call, this.#draws.laterWorkMs());
  }

  hedge(call: number) {
    const { outcome, inFlight } = this.#log.calls;
    if (outcome[call] === Outcome.Open && inFlight[call] > 0 && this.#maySend())
      this.#send(call, HEDGE, this.#draws.laterWorkMs());
  }

  /** Deadlines fall in the order of sending, so only the oldest unsettled request needs a timer. */
  timeOut(request: number) {
    this.failed(request);
    const { requests, requestCount } = this.#log;
    let next = request + 1;
    while (next < requestCount && requests.settled[next]) next++;
    this.#watching = false;
    if (next < requestCount) this.#watch(next);
  }

  answered(request: number): boolean {
    const call = this.#settle(request, false);
    if (this.#log.calls.outcome[call] !== Outcome.Open) return false;
    this.#end(call, Outcome.Succeeded);
    return true;
  }

  failed(request: number) {
    if (this.#log.requests.settled[request]) return;
    const call = this.#settle(request, true);
    const { outcome, inFlight, attempts } = this.#log.calls;
    if (outcome[call] !== Outcome.Open || inFlight[call] > 0) return;
    const { attempts: allowed, backoff } = this.#scenario.client;
    if (attempts[call] >= allowed) return this.#end(call, Outcome.OutOfAttempts);
    if (this.#tokens < ONE_TOKEN) return this.#end(call, Outcome.OutOfBudget);
    this.#tokens--;
    const sleepMs = backoff
      ? this.#draws.jitter() * Math.min(backoff.cap, backoff.base * 2 ** (attempts[call] - 1))
      : 0;
    this.#clock.at(this.#clock.nowMs + sleepMs, Event.Retry, call);
  }

  #planArrival() {
    const { load } = this.#scenario;
    if (load.arrivals === 'even') this.#callAt((this.#log.callCount * 1000) / load.perSecond);
    else if (load.arrivals === 'poisson')
      this.#callAt(this.#clock.nowMs - (Math.log(1 - this.#draws.arrival()) * 1000) / load.perSecond);
  }

  #callAt(timeMs: number) {
    if (timeMs < this.#scenario.duration) this.#clock.at(timeMs, Event.Call, 0);
  }

  #maySend() {
    return this.#breaker?.admits(this.#log.requestCount, this.#clock.nowMs) ?? true;
  }

  #attempt(call: number, workMs: number) {
    if (this.#maySend()) this.#send(call, ++this.#log.calls.attempts[call], workMs);
    else this.#end(call, Outcome.BreakerOpen);
  }

  #send(call: number, attempt: number, workMs: number) {
    const request = addRequest(this.#log);
    const { requests, calls } = this.#log;
    requests.call[request] = call;
    requests.attempt[request] = attempt;
    requests.sentMs[request] = this.#clock.nowMs;
    calls.inFlight[call]++;
    if (!this.#watching) this.#watch(request);
    this.server.receive(request, workMs);
  }

  #watch(request: number) {
    this.#watching = true;
    const deadlineMs = this.#log.requests.sentMs[request] + this.#scenario.client.timeout;
    this.#clock.at(deadlineMs, Event.Timeout, request);
  }

  #settle(request: number, failed: boolean): number {
    const { requests, calls } = this.#log;
    requests.settled[request] = 1;
    calls.inFlight[requests.call[request]]--;
    this.#breaker?.record(request, failed, this.#clock.nowMs);
    return requests.call[request];
  }

  #end(call: number, outcome: number) {
    const { calls } = this.#log;
    const { load } = this.#scenario;
    const { nowMs } = this.#clock;
    calls.outcome[call] = outcome;
    calls.endMs[call] = nowMs;
    // Without a pause, a client that is refused at once would loop for ever at one instant.
    if (load.arrivals === 'closed') this.#callAt(nowMs > calls.beganMs[call] ? nowMs : nowMs + load.pause);
  }
}
