import type { Scheduler } from '../scheduler';
import { Event } from './events';
import { Fate, type RequestLog } from './request-log';
import type { Scenario } from './scenario';

/** Where the server's replies go. */
export interface Caller {
  /** True if this reply is the one that its call was waiting for. */
  answered(request: number): boolean;
  failed(request: number): void;
}

/** One queue in front of some workers. */
export class Server {
  readonly #settings: Scenario['server'];
  readonly #timeoutMs: number;
  readonly #queueLimit: number;
  readonly #log: RequestLog;
  readonly #clock: Scheduler;
  readonly #caller: Caller;
  #idle: number;
  #stalls = 0;

  // The queue is the stretch of these two lists from #head up to #tail.
  readonly #waiting: number[] = [];
  readonly #needsMs: number[] = [];
  #head = 0;
  #tail = 0;
  #occupiedSinceMs = 0;

  constructor({ server, client }: Scenario, log: RequestLog, clock: Scheduler, caller: Caller) {
    this.#settings = server;
    this.#timeoutMs = client.timeout;
    this.#queueLimit = server.queueLimit ?? Infinity;
    this.#log = log;
    this.#clock = clock;
    this.#caller = caller;
    this.#idle = server.workers;
  }

  receive(request: number, workMs: number) {
    const found = this.#tail - this.#head;
    this.#log.requests.found[request] = found;
    if (found === 0 && this.#canStart()) return this.#start(request, workMs);
    if (found >= this.#queueLimit) return this.#shed(request, Fate.QueueFull);
    if (found === 0) {
      this.#occupiedSinceMs = this.#clock.nowMs;
      this.#head = this.#tail = 0;
    }
    this.#waiting[this.#tail] = request;
    this.#needsMs[this.#tail++] = workMs;
  }

  finish(request: number) {
    const { fate } = this.#log.requests;
    if (fate[request] === Fate.Answered && !this.#caller.answered(request)) fate[request] = Fate.Duplicate;
    this.#idle++;
    this.#takeWaiters();
  }

  stall() {
    this.#stalls++;
  }

  resume() {
    this.#stalls--;
    this.#takeWaiters();
  }

  #canStart() {
    return this.#idle > 0 && this.#stalls === 0;
  }

  #takeWaiters() {
    const { order, expired, codel } = this.#settings;
    const { nowMs } = this.#clock;
    const { sentMs } = this.#log.requests;
    while (this.#head < this.#tail && this.#canStart()) {
      const place = order === 'fifo' ? this.#head++ : --this.#tail;
      const request = this.#waiting[place];
      const standing = codel !== undefined && nowMs - this.#occupiedSinceMs >= codel.interval;
      if (expired !== 'serve' && nowMs >= sentMs[request] + this.#timeoutMs)
        this.#shed(request, Fate.Dropped);
      else if (standing && nowMs - sentMs[request] > codel.target) this.#shed(request, Fate.WaitedTooLong);
      else this.#start(request, this.#needsMs[place]);
    }
  }

  #start(request: number, workMs: number) {
    const { sentMs, takenMs, endMs, fate } = this.#log.requests;
    const { nowMs } = this.#clock;
    const deadlineMs = sentMs[request] + this.#timeoutMs;
    const doneMs = nowMs + workMs;
    const aborted = this.#settings.expired === 'abort' && doneMs >= deadlineMs;
    takenMs[request] = nowMs;
    endMs[request] = aborted ? deadlineMs : doneMs;
    fate[request] = aborted ? Fate.Aborted : doneMs < deadlineMs ? Fate.Answered : Fate.Late;
    this.#idle--;
    this.#clock.at(endMs[request], Event.Finish, request);
  }

  #shed(request: number, why: number) {
    const { takenMs, endMs, fate } = this.#log.requests;
    takenMs[request] = endMs[request] = this.#clock.nowMs;
    fate[request] = why;
    this.#caller.failed(request);
  }
}
