import { Scheduler } from '../scheduler';
import { Clients } from './clients';
import { Event } from './events';
import { emptyLog, type RequestLog } from './request-log';
import { callsAtMost, requestsAtMost, type Scenario } from './scenario';

const EVENTS_PER_YIELD = 20_000;

/**
 * A long run gets room for every retry, as growing copies every column. A short one is run again on each
 * move of a slider, where unused room would only bring on the garbage collector.
 */
const FEW_CALLS = 50_000;

/** Poisson arrivals can exceed their mean. Past this, the log grows. */
const roomFor = (expected: number) => Math.ceil(expected * 1.02) + 1;

/** Runs until the last call has begun and the server has drained. */
export function* simulate(scenario: Scenario): Generator<number, RequestLog, void> {
  const calls = callsAtMost(scenario);
  const log = emptyLog(roomFor(calls), roomFor(calls > FEW_CALLS ? requestsAtMost(scenario) : calls));
  const clock = new Scheduler();
  const clients = new Clients(scenario, log, clock);
  for (const stall of scenario.stalls) {
    clock.at(stall.from, Event.Stall, 0);
    clock.at(stall.from + stall.for, Event.Resume, 0);
  }
  while (advance(clock, clients)) yield Math.min(1, clock.nowMs / scenario.duration);
  return log;
}

function advance(clock: Scheduler, clients: Clients): boolean {
  for (let left = EVENTS_PER_YIELD; left > 0; left--) {
    if (!clock.next()) return false;
    const { type, subject } = clock;
    if (type === Event.Call) clients.call();
    else if (type === Event.Finish) clients.server.finish(subject);
    else if (type === Event.Timeout) clients.timeOut(subject);
    else if (type === Event.Retry) clients.retry(subject);
    else if (type === Event.Hedge) clients.hedge(subject);
    else if (type === Event.Stall) clients.server.stall();
    else clients.server.resume();
  }
  return true;
}
