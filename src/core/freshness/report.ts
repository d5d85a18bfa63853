import { max, maxIndex } from 'd3-array';
import type { Finding, Report, Table } from '../kind';
import { instant, spoken } from '../time';
import { counted } from '../words';
import { schema } from './schema';
import { slowHop } from './slow-hop';
import { lagAt, meanLag, worstArrival, type FreshnessTrace } from './trace';
import { why } from './why';

const result = ({ nodes, lags, arrivalsMs }: FreshnessTrace) => ({
  arrivalsMs,
  nodes: Object.fromEntries(
    nodes.map(({ id }, place) => [id, arrivalsMs.map((_, arrival) => lagAt(lags[place], arrival))]),
  ),
});

function worstRows(trace: FreshnessTrace): Table {
  const { nodes, lags, arrivalsMs, journeys } = trace;
  const worstAtMs = arrivalsMs[worstArrival(lags.at(-1)!)];
  const slow = slowHop(trace, journeys.of(worstAtMs));
  return {
    title: `Worst lag of each node, over ${counted(arrivalsMs.length, 'arrival')}`,
    columns: ['Node', 'Type', 'Arrival', 'End to end', 'Upstream', 'Skew', 'Local', 'Mean lag'],
    rows: nodes.map(({ id, type }, place) => {
      const arrival = worstArrival(lags[place]);
      const { endToEndMs, upstreamMs, skewMs, localMs } = lagAt(lags[place], arrival);
      const spans = [endToEndMs, upstreamMs, skewMs, localMs, meanLag(lags[place]).endToEndMs];
      return [id, type, instant(arrivalsMs[arrival]), ...spans.map(spoken)];
    }),
    note: `For the arrival at ${instant(worstAtMs)} the slow hop is ${nodes[slow.place].id}, which adds ${spoken(slow.addedMs)}.`,
  };
}

function everyRow({ nodes, lags, arrivalsMs }: FreshnessTrace): Table {
  return {
    title: 'Lag of each arrival',
    columns: ['Node', 'Arrival (ms)', 'End to end (ms)', 'Upstream (ms)', 'Skew (ms)', 'Local (ms)'],
    rows: nodes.flatMap(({ id }, place) =>
      arrivalsMs.map((atMs, arrival) => [id, atMs, ...Object.values(lagAt(lags[place], arrival))]),
    ),
  };
}

function review(trace: FreshnessTrace): Finding[] {
  return trace.nodes.flatMap(({ id }, place) => {
    const { skewMs } = trace.lags[place];
    if (max(skewMs) === 0) return [];
    return {
      fault: 'mismatched-grids',
      title: `${id} loses up to ${spoken(max(skewMs)!)} to inputs that tick out of step`,
      evidence: why(trace, place, trace.arrivalsMs[maxIndex(skewMs)]).sentence,
      fix: 'Give the inputs the same period and phase, or make every tick of the slower one a tick of the faster.',
      path: ['nodes', place, 'inputs'],
    };
  });
}

const tables = (trace: FreshnessTrace) => [everyRow(trace), worstRows(trace)];

export default { schema, result, tables, review } satisfies Report<FreshnessTrace>;
