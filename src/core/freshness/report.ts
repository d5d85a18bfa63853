import { max, maxIndex } from 'd3-array';
import type { Finding, Report, Table } from '../kind';
import { instant, spoken } from '../time';
import { counted } from '../words';
import { schema } from './schema';
import { addedMs, lagAt, meanLag, slowHop, worstArrival, type FreshnessTrace } from './trace';
import { why } from './why';

const result = ({ nodes, lags, arrivalsMs }: FreshnessTrace) => ({
  arrivalsMs,
  nodes: Object.fromEntries(
    nodes.map(({ id }, place) => [id, arrivalsMs.map((_, arrival) => lagAt(lags[place], arrival))]),
  ),
});

function tables({ nodes, lags, arrivalsMs, journeys }: FreshnessTrace): Table[] {
  const worstAtMs = arrivalsMs[worstArrival(lags.at(-1)!)];
  const hops = journeys.of(worstAtMs);
  const slow = slowHop(hops);
  return [
    {
      title: `Worst lag of each node, over ${counted(arrivalsMs.length, 'arrival')}`,
      columns: ['Node', 'Type', 'Arrival', 'End to end', 'Upstream', 'Skew', 'Local', 'Mean lag'],
      rows: nodes.map(({ id, type }, place) => {
        const arrival = worstArrival(lags[place]);
        const { endToEndMs, upstreamMs, skewMs, localMs } = lagAt(lags[place], arrival);
        const spans = [endToEndMs, upstreamMs, skewMs, localMs, meanLag(lags[place]).endToEndMs];
        return [id, type, instant(arrivalsMs[arrival]), ...spans.map(spoken)];
      }),
      note: `For the arrival at ${instant(worstAtMs)} the slow hop is ${nodes[slow].id}, which adds ${spoken(addedMs(hops[slow]))}.`,
    },
  ];
}

function review(trace: FreshnessTrace): Finding[] {
  return trace.nodes.flatMap(({ id }, place) => {
    const { skewMs } = trace.lags[place];
    if (max(skewMs) === 0) return [];
    return {
      fault: 'mismatched-grids',
      title: `${id} loses up to ${spoken(max(skewMs)!)} to inputs that tick out of step`,
      evidence: why(trace, place, trace.arrivalsMs[maxIndex(skewMs)]),
      fix: 'Give the inputs the same period and phase, or make every tick of the slower one a tick of the faster.',
      path: ['nodes', place, 'inputs'],
    };
  });
}

export default { schema, result, tables, review } satisfies Report<FreshnessTrace>;
