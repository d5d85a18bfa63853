import { max, min } from 'd3-array';
import type { Facts, Kind } from '../kind';
import { parse, type FreshnessScenario } from './scenario';
import { slowHop } from './slow-hop';
import { meanLag, run, stalestArrival, worstArrival, type FreshnessTrace } from './trace';

function nodeFacts({ nodes, lags, arrivalsMs, journeys }: FreshnessTrace, place: number): Facts {
  const { type, grid, delayMs, stalls, inputs } = nodes[place];
  const lag = lags[place];
  const worstAtMs = arrivalsMs[worstArrival(lag)];
  const { endToEndMs, upstreamMs, skewMs, localMs, startMs, stampMs, showMs } = journeys.of(worstAtMs)[place];
  return {
    type,
    inputs: inputs.map((input) => nodes[input].id),
    everyMs: grid?.everyMs ?? null,
    phaseMs: grid?.phaseMs ?? null,
    delayMs,
    stalls: stalls.length,
    ...{ worstAtMs, endToEndMs, upstreamMs, skewMs, localMs, startMs, stampMs, showMs },
    get lagsMs() {
      return [...lag.endToEndMs];
    },
    bestMs: min(lag.endToEndMs)!,
    meanMs: meanLag(lag).endToEndMs,
    mostSkewMs: max(lag.skewMs)!,
    mostLocalMs: max(lag.localMs)!,
  };
}

function facts(trace: FreshnessTrace): Facts {
  const { nodes, lags, arrivalsMs, journeys } = trace;
  const worstAtMs = arrivalsMs[worstArrival(lags.at(-1)!)];
  return {
    arrivals: arrivalsMs.length,
    worstAtMs,
    worstMs: max(lags.at(-1)!.endToEndMs)!,
    slowHop: nodes[slowHop(trace, journeys.of(arrivalsMs[stalestArrival(trace)])).place].id,
    get nodes() {
      return Object.fromEntries(nodes.map(({ id }, place) => [id, nodeFacts(trace, place)]));
    },
  };
}

export default { parse, run, facts } satisfies Kind<FreshnessScenario, FreshnessTrace>;
