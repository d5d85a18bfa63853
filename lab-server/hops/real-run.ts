import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Hop } from '../../src/core/budget/design';
import {
  CUT_BACKOFF,
  GIVE_UP,
  newRequest,
  WALK_AWAY,
  type Attempt,
  type Request,
  type World,
} from '../../src/core/budget/request';
import type { Scenario } from '../../src/core/budget/scenario';
import { begin, cancel, hear, receive, serve, shed, wake } from '../../src/core/budget/serving';
import { REAL_RUN_LIMITS } from '../../src/protocol/hops';
import { answerOf, headerLine, httpStatusOf, type Answer } from './answers';
import { deadlineHeaders, fetchWithin, withDeadline, type Deadline } from './deadline';
import type { HopServer } from './hop-server';

/** Lets a run that is simulated at the limit finish on a busy machine. */
const CUT_OFF_MS = REAL_RUN_LIMITS.durationMs + 2000;

/**
 * One request through the hops, by the simulation's own rules, on real timers and sockets.
 * Loopback takes no time, so a hop sleeps through its `network` and `queue` before it reads a request.
 * Timers and sockets run a little late. Each sleep is shortened by the lateness so far, so that it does not add up.
 */
export class RealRun implements World {
  /** Stands still while an event is handled. */
  nowMs = 0;
  readonly request: Request;
  /** The deadline header that reached each hop. */
  readonly headers = new Map<Attempt, string | undefined>();
  /** True once every hop has stopped and replied; false if the run was cut off at its limit. */
  readonly finished: Promise<boolean>;

  readonly #hopServer: HopServer;
  readonly #epochMs = Date.now();
  readonly #zeroMs = performance.now();
  readonly #timers = new Set<NodeJS.Timeout>();
  readonly #sockets = new Map<Attempt, AbortController>();
  readonly #responses = new Map<Attempt, ServerResponse>();
  /** When each hop would have replied, had nothing been late. */
  readonly #repliesDueMs = new Map<Attempt, number>();
  /** When the event that is being handled was due. */
  #dueMs = 0;
  #unfinished = 1;
  #over = false;
  #resolve!: (whole: boolean) => void;

  constructor(hopServer: HopServer, { design, seed, show }: Scenario, first?: Hop) {
    this.#hopServer = hopServer;
    this.request = newRequest(design, this, seed, show, first);
    this.finished = new Promise((resolve) => (this.#resolve = resolve));
    this.#later(CUT_OFF_MS, () => this.#finish(false));
  }

  sendAsClient() {
    begin(this.request);
  }

  at(timeMs: number, timer: number, attempt: Attempt) {
    // Only a sleep makes up for lateness. A timeout fires at its exact instant.
    const isLimit = [GIVE_UP, CUT_BACKOFF, WALK_AWAY].includes(timer) || timeMs === attempt.deadlineMs;
    const lateMs = isLimit ? 0 : this.nowMs - this.#dueMs;
    this.#later(timeMs - lateMs, () => wake(this.request, timer, attempt));
  }

  send(attempt: Attempt) {
    const sentMs = this.#dueMs;
    const address = this.#hopServer.oneTimeUrl((request, response) =>
      this.arrive(attempt, request, response, sentMs),
    );
    this.#unfinished++;
    void this.#call(attempt, address.url).then(
      ({ status, partial }) =>
        this.#after(this.#repliesDueMs.get(attempt)! + attempt.networkMs, () =>
          hear(this.request, attempt, status, partial),
        ),
      (error: Error) =>
        this.#handle(() => {
          // An abort is the caller's own doing. Anything else is a broken connection.
          if (!(error instanceof DOMException)) hear(this.request, attempt, 'error', undefined);
          if (address.drop()) this.#done();
        }),
    );
  }

  hangUp(attempt: Attempt) {
    this.#sockets.get(attempt)!.abort();
  }

  reply(attempt: Attempt) {
    this.#repliesDueMs.set(attempt, this.#dueMs);
    // A calling hop sleeps for the reply's network time. An outside client cannot be made to.
    this.#after(this.#dueMs + (attempt.call ? 0 : attempt.networkMs), () => {
      this.#respond(attempt, httpStatusOf(attempt), answerOf(attempt));
      this.#done();
    });
  }

  /** Takes an HTTP request for an attempt's hop. */
  arrive(attempt: Attempt, request: IncomingMessage, response: ServerResponse, sentMs = 0) {
    if (this.#over) return void response.destroy();
    const { hop, networkMs, queueMs } = attempt;
    const { header, propagation } = this.request.design;
    this.#responses.set(attempt, response);
    this.headers.set(attempt, headerLine(request, header));
    response.once('close', () => {
      if (response.writableEnded) return;
      this.#handle(() => this.#later(this.nowMs + networkMs, () => cancel(this.request, attempt)));
    });

    const then = (act: typeof serve) => (_: unknown, __: unknown, deadline: Deadline) => {
      receive(this.request, attempt, deadline.atMs - this.#epochMs - hop.skewMs);
      act(this.request, attempt);
    };
    const middleware = withDeadline(
      {
        deltaMs: hop.deltaMs,
        defaultTimeoutMs: propagation === 'timeout' ? hop.restartMs : 0,
        minBudgetMs: hop.minBudgetMs || undefined,
        shed: then(shed),
        now: () => this.#epochMs + this.nowMs + hop.skewMs,
      },
      then(serve),
    );
    this.#after(sentMs + networkMs + queueMs, () => middleware(request, response));
  }

  async #call(attempt: Attempt, url: string): Promise<Answer> {
    const { skewMs, onCancel } = attempt.call!.caller.hop;
    const { header = null } = this.request.design;
    const [atMs, nowMs] = [attempt.limitMs, this.nowMs].map((ms) => this.#epochMs + ms + skewMs);
    const socket = new AbortController();
    const { signal } = socket;
    this.#sockets.set(attempt, socket);
    // A hop that does not propagate cancellation does not abort its calls at the deadline.
    const response = await (onCancel === 'stop'
      ? fetch(url, { headers: deadlineHeaders(header, atMs, nowMs), signal })
      : fetchWithin({ atMs, signal }, url, { header, now: () => nowMs }));
    return (await response.json()) as Answer;
  }

  #respond(attempt: Attempt, status: number, body: object) {
    const response = this.#responses.get(attempt);
    this.#responses.delete(attempt);
    response?.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`);
  }

  #later(timeMs: number, act: () => void) {
    if (this.#over || timeMs > CUT_OFF_MS) return;
    const waitMs = Math.ceil(timeMs - (performance.now() - this.#zeroMs));
    this.#timers.add(setTimeout(() => this.#handle(act, timeMs), Math.max(0, waitMs)));
  }

  /** Acts at once if that time has come: even a timer of 0 costs a millisecond. */
  #after(timeMs: number, act: () => void) {
    this.#handle(() => (timeMs <= this.nowMs ? this.#handle(act, timeMs) : this.#later(timeMs, act)));
  }

  /** Node's timers may fire a little before they are due, hence `dueMs`. */
  #handle(act: () => void, dueMs?: number) {
    if (this.#over) return;
    this.nowMs = Math.max(this.nowMs, dueMs ?? 0, Math.floor(performance.now() - this.#zeroMs));
    this.#dueMs = dueMs ?? this.nowMs;
    act();
  }

  #done() {
    if (--this.#unfinished === 0) this.#finish(true);
  }

  #finish(whole: boolean) {
    this.#over = true;
    this.#timers.forEach(clearTimeout);
    this.#sockets.forEach((socket) => socket.abort());
    const message = `The run was stopped: a real run may last ${REAL_RUN_LIMITS.durationMs / 1000} s.`;
    for (const attempt of this.#responses.keys()) this.#respond(attempt, 504, { message });
    this.#resolve(whole);
  }
}
