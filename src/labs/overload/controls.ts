import { valueAt, withValue } from '../../core/json';
import { usualQueueLimit } from '../../core/overload/defences';
import type manifest from '../../core/overload/manifest';
import { capacityPerSecond, type OverloadJson } from '../../core/overload/scenario';
import type { Path } from '../../core/problem';
import { writeDuration } from '../../core/time';
import type { Control } from '../../ui/controls/control';
import type { ControlName, ControlOf } from '../shell/definition';
import type { OverloadLab } from './state.svelte';

type Name = ControlName<typeof manifest>;
type Made = ReturnType<ControlOf<OverloadLab>>;
/** Makes the control for a field from its value in the scenario, which is undefined if it has no such field. */
type Field = (value: unknown, lab: OverloadLab, path: Path) => Made;

/** A track reaches twice what the scenario began with, so that a large preset can be tuned too. */
const reach = (max: number, { bench }: OverloadLab, path: Path) =>
  Math.max(max, 2 * Number(valueAt(bench.start, path) ?? 0));

const time =
  (label: string, unit: 's' | 'ms', min: number, max: number, step: number) =>
  (value: unknown): Control<OverloadJson> | false =>
    typeof value === 'number' && { type: 'time', label, unit, min, max, step, value };
const count =
  (label: string, min: number, max: number, unit?: string): Field =>
  (value, lab, path) =>
    typeof value === 'number' && { type: 'number', label, unit, min, max: reach(max, lab, path), value };
const share =
  (label: string, max: number): Field =>
  (value) =>
    typeof value === 'number' && { type: 'share', label, max, value };
const choice = (label: string, options: Record<string, string>) => (value: unknown) =>
  ({ type: 'choice', label, options, inSight: true, value: String(value) }) as const;

/** A switch that gives a field the value `on`, or removes it. */
const flag = (label: string, value: boolean, path: Path, on: unknown): Control<OverloadJson> => ({
  type: 'switch',
  label,
  value,
  write: (json, wanted) => withValue(json, path, wanted ? on : undefined),
});
const defence =
  (label: string, hint: string): Field =>
  (value, { view }, path) => ({
    ...flag(label, value !== undefined, path, {}),
    hint: view.controls?.length === 1 ? hint : undefined,
  });

const FIELDS = {
  'Server defences': {
    'server.expired': choice('Expired requests', { serve: 'Serve', drop: 'Drop', abort: 'Abort' }),
    'server.order': choice('Serve first', { fifo: 'Oldest', lifo: 'Newest' }),
    'server.queueLimit'(places, lab, path) {
      const usual = usualQueueLimit(lab.scenario);
      return [
        flag('Bounded queue', places !== undefined, path, usual),
        count('Places', 0, Math.max(20, 2 * usual))(places, lab, path),
      ].flat();
    },
    'server.codel': defence('CoDel', 'Cuts waits short while a queue stands.'),
    'server.codel.target': time('Target', 'ms', 10, 500, 10),
    'server.codel.interval': time('Interval', 'ms', 50, 2000, 50),
  },
  Clients: {
    'client.timeout': time('Timeout', 's', 100, 10_000, 100),
    'client.attempts': count('Attempts', 1, 6),
    'client.backoff': defence('Backoff with jitter', 'Sleeps before each retry.'),
    'client.backoff.base': time('Base', 's', 100, 5000, 100),
    'client.backoff.cap': time('Cap', 's', 1000, 30_000, 1000),
    'client.retryBudget': defence('Retry budget', 'Calls earn the retries.'),
    'client.retryBudget.tokens': count('Bucket', 1, 100, 'tokens'),
    'client.retryBudget.perCall': share('Retries allowed', 1),
    'client.breaker': defence('Circuit breaker', 'Stops sending after failures.'),
    'client.breaker.failures': count('Opens at', 1, 20, 'failures'),
    'client.breaker.window': count('Among the last', 1, 100),
    'client.breaker.openFor': time('Open for', 's', 500, 20_000, 500),
    'client.hedge': defence('Hedging', 'Sends a copy of a slow request.'),
    'client.hedge.after': time('Hedge after', 'ms', 10, 1000, 10),
  },
  'Load and work': {
    'load.arrivals': (value, { scenario }) => ({
      ...choice('Arrivals', { even: 'Even', poisson: 'Random', closed: 'Looping' })(value),
      write(json: OverloadJson, arrivals: string) {
        const { load } = scenario;
        const perSecond = 'perSecond' in load ? load.perSecond : Math.ceil(capacityPerSecond(scenario) * 0.8);
        return withValue(
          json,
          ['load'],
          arrivals === 'closed' ? { arrivals, clients: 20 } : { arrivals, perSecond },
        );
      },
    }),
    'load.perSecond': count('Calls', 1, 40, 'a second'),
    'load.clients': count('Looping clients', 1, 60),
    'server.workers': count('Workers', 1, 12),
    'server.work': time('Work', 'ms', 5, 300, 5),
    'server.spread': time('Give or take', 'ms', 0, 100, 1),
    'server.slowShare': share('Slow requests', 0.25),
    'server.slowWork': (value, { scenario }) =>
      scenario.server.slowShare > 0 && time('Slow work', 's', 100, 5000, 100)(value),
  },
  'The run': {
    stalls(_, { scenario: { stalls, duration } }, path) {
      const part = (share: number) => writeDuration(Math.round((duration * share) / 100) * 100);
      return flag('Stall the server', stalls.length > 0, path, [{ from: part(0.2), for: part(0.1) }]);
    },
    'stalls.0.from': time('Stall begins', 's', 0, 60_000, 500),
    'stalls.0.for': time('Stall lasts', 's', 0, 10_000, 100),
    duration: (_, { scenario: { duration, measureFrom } }) => ({
      type: 'time',
      label: 'Calls arrive for',
      min: 1000,
      max: 180_000,
      value: duration,
      // A run that would end before the measuring begins is measured over its second half.
      write: (json, ms) => ({
        ...json,
        duration: writeDuration(ms),
        ...(ms > 0 && ms <= measureFrom && { measureFrom: writeDuration(Math.floor(ms / 2)) }),
      }),
    }),
    measureFrom: (value, { scenario }) =>
      time('Measure from', 's', 0, Math.max(1000, scenario.duration - 1000), 1000)(value),
    seed: count('Seed', 1, 50),
  },
} satisfies Record<string, Partial<Record<Name, Field>>>;

export const GROUPS = Object.entries(FIELDS).map(([title, fields]) => ({
  title,
  controls: Object.keys(fields) as Name[],
}));

export const controls = Object.fromEntries(
  Object.values(FIELDS)
    .flatMap((fields) => Object.entries<Field>(fields))
    .map(([name, field]): [string, ControlOf<OverloadLab>] => {
      const path = name.split('.');
      return [name, (lab) => field(valueAt(lab.scenario, path), lab, path)];
    }),
) as Record<Name, ControlOf<OverloadLab>>;
