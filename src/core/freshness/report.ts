import type { Report, Table } from '../kind';
import { instant, spoken } from '../time';
import { counted } from '../words';
import { review } from './review';
import { schema } from './schema';
import { slowHop, slowHopText } from './slow-hop';
import { lagAt, meanLag, stalestArrival, worstArrival, type FreshnessTrace } from './trace';

const result = ({ nodes, lags, arrivalsMs }: FreshnessTrace) => ({
  arrivalsMs,
  nodes: Object.fromEntries(
    nodes.map(({ id }, place) => [id, arrivalsMs.map((_, arrival) => lagAt(lags[place], arrival))]),
  ),
});

function worstRows(trace: FreshnessTrace): Table {
  const { nodes, lags, arrivalsMs, journeys } = trace;
  const worstAtMs = arrivalsMs[stalestArrival(trace)];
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
    note: `For the arrival at ${instant(worstAtMs)} the slow hop is ${nodes[slow.place].id}, which ${slowHopText(trace, slow)}.`,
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

const tables = (trace: FreshnessTrace) => [everyRow(trace), worstRows(trace)];

export default { schema, result, tables, review } satisfies Report<FreshnessTrace>;
