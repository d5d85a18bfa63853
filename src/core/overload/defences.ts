import { valueAt, withValue, type Json } from '../json';
import { capacityPerSecond, parse, type OverloadJson, type Scenario } from './scenario';

export interface Defence {
  id: string;
  title: string;
  /** The field that it sets, and the usual value. That of a queue limit depends on the server. */
  path: readonly ['server' | 'client', string];
  value?: Json;
}

/** As many places as the server can clear in half a timeout. */
export const usualQueueLimit = (scenario: Scenario) =>
  Math.min(100_000, Math.floor((capacityPerSecond(scenario) * scenario.client.timeout) / 2000));

export const defences: readonly Defence[] = [
  { id: 'drop', title: 'Drop expired', path: ['server', 'expired'], value: 'drop' },
  { id: 'abort', title: 'Drop and abort', path: ['server', 'expired'], value: 'abort' },
  { id: 'bounded', title: 'Bounded queue', path: ['server', 'queueLimit'] },
  { id: 'lifo', title: 'Newest first (LIFO)', path: ['server', 'order'], value: 'lifo' },
  { id: 'codel', title: 'CoDel', path: ['server', 'codel'], value: {} },
  { id: 'no-retries', title: 'No retries', path: ['client', 'attempts'], value: 1 },
  { id: 'backoff', title: 'Backoff with jitter', path: ['client', 'backoff'], value: {} },
  { id: 'budget', title: 'Retry budget', path: ['client', 'retryBudget'], value: {} },
  { id: 'breaker', title: 'Circuit breaker', path: ['client', 'breaker'], value: {} },
  { id: 'hedge', title: 'Hedging, no retries', path: ['client', 'hedge'], value: {} },
];

const ABOUT_RETRIES = ['no-retries', 'backoff', 'budget'];

/** Those that could change this scenario: with one attempt there are no retries to tame. */
export const defencesFor = (json: OverloadJson) =>
  defences.filter(({ id }) => (json.client.attempts ?? 1) > 1 || !ABOUT_RETRIES.includes(id));

/** The same load, server and retries with every defence off. */
export const undefended = (json: OverloadJson): OverloadJson =>
  defences.reduce(
    (rest, { id, path }) => (id === 'no-retries' ? rest : withValue(rest, path, undefined)),
    json,
  );

/** The scenario with this defence alone. Where it is already tuned, the tuning stays. */
export function withOnly(json: OverloadJson, { id, path, value }: Defence): OverloadJson {
  const tuned = typeof value === 'string' || id === 'no-retries' ? undefined : valueAt(json, path);
  const alone = withValue(undefended(json), path, tuned ?? value ?? usualQueueLimit(parse(json)));
  return id === 'hedge' ? withValue(alone, ['client', 'attempts'], 1) : alone;
}
