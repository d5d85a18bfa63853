import { greatest } from 'd3-array';
import { instant, spoken } from '../time';
import type { Why } from '../why';
import type { Hop } from './journey';
import type { GraphNode } from './scenario';
import type { FreshnessTrace } from './trace';

function ownWork({ delayMs }: GraphNode, dueMs: number, showMs: number): string {
  const delay = delayMs > 0 ? `takes ${spoken(delayMs)}` : '';
  if (showMs > dueMs + delayMs) return `It ${delay && `${delay} and `}is stalled until ${instant(showMs)}.`;
  return delay ? `It ${delay} and shows the data at ${instant(showMs)}.` : 'It shows the data at once.';
}

function waitForInputs({ nodes, journeys }: FreshnessTrace, place: number, hops: readonly Hop[]): string {
  const { id, inputs } = nodes[place];
  const { needMs, shownMs, readyMs, skewMs, historyKnown } = hops[place];
  const name = (score: (input: number) => number) => nodes[greatest(inputs, score)!].id;
  const lastToShow = name((input) => hops[input].showMs);
  if (inputs.length === 1) return `${id} gets the data from ${lastToShow} at ${instant(shownMs)}.`;
  if (readyMs === shownMs) return `${id} waits for ${lastToShow}, which has the data at ${instant(shownMs)}.`;

  const stamper = name((input) => hops[input].stampMs);
  const laggard = name((input) => journeys.frontiers.pass(input, needMs));
  const excessMs = readyMs - shownMs - skewMs;
  return (
    `Every input has the data by ${instant(shownMs)}, but ${stamper} stamped it ${instant(needMs)}, ` +
    `and ${laggard} only passes ${instant(needMs)} at ${instant(readyMs)}.` +
    (historyKnown && excessMs > 0
      ? ` The grids explain ${spoken(skewMs)} of that wait; the other ${spoken(excessMs)} is upstream.`
      : '')
  );
}

function sentence(trace: FreshnessTrace, place: number, arrivalMs: number, hops: readonly Hop[]): string {
  const node = trace.nodes[place];
  const { stampMs, startMs, showMs, historyKnown } = hops[place];
  if (node.type === 'source') {
    return (
      `${node.id} stamps data from ${instant(arrivalMs)} with its next tick, ${instant(stampMs)}. ` +
      `${ownWork(node, stampMs, showMs)} Lag counts from the tick before, ${instant(startMs)}.`
    );
  }
  const dueMs = trace.journeys.frontiers.due(place, stampMs);
  return [
    waitForInputs(trace, place, hops),
    node.grid &&
      `Its next refresh is for ${instant(stampMs)}${dueMs > stampMs ? `, which its inputs pass at ${instant(dueMs)}` : ''}.`,
    ownWork(node, dueMs, showMs),
    !historyKnown &&
      "An input's history does not reach back this far, so all of the lag is put down to upstream.",
  ]
    .filter(Boolean)
    .join(' ');
}

/** Why one arrival takes as long as it does to show at one node. */
export function why(trace: FreshnessTrace, place: number, arrivalMs: number): Why {
  const hops = trace.journeys.of(arrivalMs);
  const { endToEndMs, upstreamMs, skewMs, localMs } = hops[place];
  const term = (ms: number, label: string) => ({ value: spoken(ms), label });
  return {
    tone: 'plain',
    title: `Why does ${trace.nodes[place].id} lag ${spoken(endToEndMs)}?`,
    sentence: sentence(trace, place, arrivalMs, hops),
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
