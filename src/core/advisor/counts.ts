import { assignerOf, type Scenario } from '../streaming';

export interface WindowCount {
  startMs: number;
  count: number;
  sum?: number;
}

/** The true content of each tumbling window: over all keys, with nothing dropped. */
export function countsOf(scenario: Scenario): WindowCount[] {
  const { timeMs, value } = scenario.events;
  const assigner = assignerOf(scenario);
  const byStart = new Map<number, Required<WindowCount>>();
  let current = { startMs: NaN, count: 0, sum: 0 };
  for (let step = 0; step < timeMs.length; step++) {
    const { startMs } = assigner(timeMs[step], step)[0];
    if (startMs !== current.startMs) {
      if (!byStart.has(startMs)) byStart.set(startMs, { startMs, count: 0, sum: 0 });
      current = byStart.get(startMs)!;
    }
    current.count++;
    current.sum += value?.[step] || 0;
  }
  // Twelve digits leave out what adding in binary puts on the end of a sum of prices.
  return [...byStart.values()]
    .sort((a, b) => a.startMs - b.startMs)
    .map(({ sum, ...counted }) =>
      value ? { ...counted, sum: Number.isInteger(sum) ? sum : +sum.toPrecision(12) } : counted,
    );
}
