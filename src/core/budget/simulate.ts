import { Scheduler } from '../scheduler';
import type { Design } from './design';
import { newRequest, type Attempt, type Request, type World } from './request';
import { begin, cancel, hear, receive, serve, shed, wake } from './serving';
import { believedDeadlineMs } from './wire';

// These fall between the hops' own timers: work ends before a cancellation of the same instant is seen,
// and a reply is heard before a hedge is sent.
const CANCEL = 5;
const START = 6;
const REPLY = 7;

class SimulatedWorld implements World {
  nowMs = 0;
  /** Attempts that have not exited. Once there are none, the timers that are left can change nothing. */
  running = 0;
  readonly scheduler = new Scheduler();

  at(timeMs: number, timer: number, attempt: Attempt) {
    this.scheduler.at(timeMs, timer, attempt.index);
  }

  send(attempt: Attempt) {
    this.running++;
    this.at(this.nowMs + attempt.networkMs + attempt.queueMs, START, attempt);
  }

  reply(attempt: Attempt) {
    this.running--;
    if (attempt.call) this.at(this.nowMs + attempt.networkMs, REPLY, attempt);
  }

  hangUp(attempt: Attempt) {
    this.at(this.nowMs + attempt.networkMs, CANCEL, attempt);
  }
}

const world = new SimulatedWorld();

/** Runs the request with this number, from 1, until the last hop has stopped. */
export function simulate(design: Design, seed: number, number: number): Request {
  const { scheduler } = world;
  scheduler.clear();
  world.nowMs = 0;
  world.running = 1;
  const request = newRequest(design, world, seed, number);
  begin(request);
  while (world.running > 0 && scheduler.next()) {
    // It is whole already; this tells the engine so, which then boxes none of an attempt's times.
    const nowMs = (world.nowMs = Math.floor(scheduler.nowMs));
    const attempt = request.attempts[scheduler.subject];
    if (scheduler.type === START) {
      const { minBudgetMs } = attempt.hop;
      receive(request, attempt, believedDeadlineMs(design, attempt, nowMs));
      if (minBudgetMs > 0 && attempt.deadlineMs - nowMs < minBudgetMs) shed(request, attempt);
      else serve(request, attempt);
    } else if (scheduler.type === REPLY) hear(request, attempt, attempt.status!, attempt.shortfall);
    else if (scheduler.type === CANCEL) cancel(request, attempt);
    else wake(request, scheduler.type, attempt);
  }
  return request;
}
