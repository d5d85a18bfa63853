// What the reviewer proposes. Each remedy names only what the scenario has, or lacks.
import type { Change, Edit } from '../edit';
import { writeDuration } from '../time';
import { capitalised, counted, listed } from '../words';
import { usualQueueLimit } from './defences';
import { meanWorkMs, MOST_WORKERS, type Scenario } from './scenario';
import { lengthText } from './why';

export interface Remedy {
  fix: string;
  edit: Edit;
}

/** A change, and the words that ask for it. */
type Measure = Change & { words: string };

const remedy = (measures: Measure[], because: string): Remedy => ({
  fix: `${capitalised(listed(measures.map(({ words }) => words)))}${because}`,
  edit: measures.map(({ path, value }) => ({ path, value })),
});

/** The first measure that applies, then the first two, and so on. */
const mounting = (measures: (Measure | false | undefined)[], because: string) =>
  measures.filter((measure) => !!measure).map((_, last, all) => remedy(all.slice(0, last + 1), because));

/** Bursts queue up long before the workers are busy all the time. */
const BUSY_SHARE = 0.8;

export function capacityRemedy(scenario: Scenario, perSecond: number): Remedy {
  const eachPerSecond = (BUSY_SHARE * 1000) / meanWorkMs(scenario);
  const workers = Math.ceil(perSecond / eachPerSecond);
  const bearable = Number((scenario.server.workers * eachPerSecond).toPrecision(2));
  const measure: Measure =
    workers <= MOST_WORKERS
      ? { words: `run ${counted(workers, 'worker')}`, path: ['server', 'workers'], value: workers }
      : { words: `take only ${bearable} calls a second`, path: ['load', 'perSecond'], value: bearable };
  return remedy(
    [measure],
    ', which leaves room for bursts. No queue can hold the excess: it is served or shed.',
  );
}

const bound = (places: number): Measure => ({
  words: `bound the queue to ${counted(places, 'place')}`,
  path: ['server', 'queueLimit'],
  value: places,
});
const newestFirst: Measure = { words: 'serve the newest first', path: ['server', 'order'], value: 'lifo' };
const abort: Measure = { words: 'abort work at the deadline', path: ['server', 'expired'], value: 'abort' };
const noRetries: Measure = { words: 'stop retrying', path: ['client', 'attempts'], value: 1 };
const noHedge: Measure = { words: 'stop hedging', path: ['client', 'hedge'] };

export const queueRemedies = (scenario: Scenario) => [
  remedy([bound(usualQueueLimit(scenario))], ', which can be served in half the timeout.'),
  remedy([newestFirst], ', while its client is still waiting.'),
];

export const abortExpired = ({ server }: Scenario) =>
  remedy(
    [abort],
    server.expired === 'serve'
      ? ', and drop what has expired in the queue. For that, each request must carry its deadline.'
      : ': a request can expire while it is being served.',
  );

export function loadRemedies({ client: { attempts, retryBudget, hedge, timeout } }: Scenario): Remedy[] {
  const retries = attempts > 1;
  const budget: Measure[] =
    retries && !(retryBudget && retryBudget.perCall <= 0.1 && retryBudget.tokens <= 10)
      ? [
          {
            words: 'give retries a budget of one for every ten calls',
            path: ['client', 'retryBudget'],
            value: {},
          },
        ]
      : [];
  const laterMs = hedge && hedge.after * 2;
  const later: Measure[] =
    laterMs && laterMs < timeout
      ? [
          {
            words: `hedge after ${lengthText(laterMs)}`,
            path: ['client', 'hedge', 'after'],
            value: writeDuration(laterMs),
          },
        ]
      : [];
  const unhedged = hedge ? [noHedge] : [];
  const because = retries
    ? '. Backoff delays this load but removes none.'
    : '. Only the slowest calls need a copy.';
  return [
    budget,
    [...budget, ...later],
    [...budget, ...unhedged],
    [...(retries ? [noRetries] : []), ...unhedged],
  ]
    .filter((measures) => measures.length > 0)
    .map((measures) => remedy(measures, because));
}

export function backlogRemedies(scenario: Scenario): Remedy[] {
  const { server, client } = scenario;
  const places = usualQueueLimit(scenario);
  return mounting(
    [
      places < (server.queueLimit ?? Infinity) && bound(places),
      server.expired !== 'abort' && abort,
      client.breaker && { words: 'take out the circuit breaker', path: ['client', 'breaker'] },
      client.hedge && noHedge,
      client.attempts > 1 && noRetries,
    ],
    ', so that new calls get through once a stall is over.',
  );
}
