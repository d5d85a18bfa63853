import { instant, spoken } from '../time';
import type { Why } from '../why';
import { listed } from '../words';
import type { Hop } from './journey';
import type { FreshnessTrace } from './trace';

/** What a node's lag waits for, stage by stage. Nodes are places in the list, and all that tie are named. */
export interface Cause {
  /** The inputs that are the last to let it go on. */
  laggards: number[];
  /** The inputs whose later stamp those had yet to pass, when every input had the data. */
  stampers: number[];
  /** It waits for a tick of its own: a source always, a refresh unless the stamp is on one. */
  tick: boolean;
  /** What holds the data last. If a stall ends after the delay, the delay makes no difference. */
  own?: 'delay' | 'stall';
  /** The inputs whose history is too short for the lag to be split. */
  forgetful: number[];
}

function causeOf(
  { nodes, journeys: { frontiers } }: FreshnessTrace,
  place: number,
  hops: readonly Hop[],
): Cause {
  const { type, inputs, delayMs } = nodes[place];
  const { needMs, stampMs, shownMs, readyMs, showMs } = hops[place];
  const skewed = readyMs > shownMs;
  const stalled = showMs > frontiers.due(place, stampMs) + delayMs;
  return {
    laggards: inputs.filter((input) => frontiers.pass(input, needMs) === readyMs),
    stampers: skewed ? inputs.filter((input) => hops[input].stampMs === needMs) : [],
    tick: type === 'source' || stampMs > needMs,
    own: stalled ? 'stall' : delayMs > 0 ? 'delay' : undefined,
    forgetful: inputs.filter((input) => hops[input].showMs < nodes[input].historyFromMs),
  };
}

function sentence(trace: FreshnessTrace, place: number, arrivalMs: number, hop: Hop, cause: Cause): string {
  const { id, type, inputs, delayMs } = trace.nodes[place];
  const { needMs, stampMs, startMs, shownMs, readyMs, showMs, skewMs } = hop;
  const { laggards, stampers, forgetful } = cause;
  const names = (places: number[]) => listed(places.map((each) => trace.nodes[each].id));
  const several = laggards.length > 1;
  const takes = `takes ${spoken(delayMs)} and`;
  const ownWork = {
    stall: `It ${delayMs > 0 ? `${takes} ` : ''}is stalled until ${instant(showMs)}.`,
    delay: `It ${takes} shows the data at ${instant(showMs)}.`,
    none: 'It shows the data at once.',
  }[cause.own ?? 'none'];
  if (type === 'source') {
    return (
      `${id} stamps data from ${instant(arrivalMs)} with its next tick, ${instant(stampMs)}. ` +
      `${ownWork} Lag counts from the tick before, ${instant(startMs)}.`
    );
  }

  const wait =
    stampers.length > 0
      ? `Every input has the data by ${instant(shownMs)}, but ${names(stampers)} stamped it ${instant(needMs)}, ` +
        `and ${names(laggards)} only ${several ? 'pass' : 'passes'} ${instant(needMs)} at ${instant(readyMs)}.`
      : inputs.length === 1
        ? `${id} gets the data from ${names(laggards)} at ${instant(shownMs)}.`
        : `${id} waits for ${names(laggards)}, which ${several ? 'are' : 'is'} ready at ${instant(readyMs)}.`;
  const excessMs = readyMs - shownMs - skewMs;
  const dueMs = trace.journeys.frontiers.due(place, stampMs);
  return [
    wait,
    forgetful.length === 0 &&
      excessMs > 0 &&
      `The grids explain ${spoken(skewMs)} of that wait; the other ${spoken(excessMs)} is upstream.`,
    cause.tick &&
      `Its next refresh is for ${instant(stampMs)}${dueMs > stampMs ? `, which its inputs pass at ${instant(dueMs)}` : ''}.`,
    ownWork,
    forgetful.length > 0 &&
      `The history of ${names(forgetful)} does not reach back this far, so all of the lag is put down to upstream.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Why one arrival takes as long as it does to show at one node. */
export function why(trace: FreshnessTrace, place: number, arrivalMs: number): Why<Cause> {
  const hops = trace.journeys.of(arrivalMs);
  const { endToEndMs, upstreamMs, skewMs, localMs } = hops[place];
  const cause = causeOf(trace, place, hops);
  const term = (ms: number, label: string) => ({ value: spoken(ms), label });
  return {
    tone: 'plain',
    title: `Why does ${trace.nodes[place].id} lag ${spoken(endToEndMs)}?`,
    sentence: sentence(trace, place, arrivalMs, hops[place], cause),
    cause,
    equation: [
      term(endToEndMs, 'lag'),
      '=',
      term(upstreamMs, 'upstream'),
      '+',
      term(skewMs, 'skew'),
      '+',
      term(localMs, 'local'),
    ],
  };
}
