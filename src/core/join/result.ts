import { idOf } from '../windows/events';
import { droppedIds } from '../windows/result';
import type { JoinTrace } from './trace';

/** The pairs and drops in the form of Flink's recordings. */
export function resultOf(trace: JoinTrace) {
  const { events, windowed } = trace;
  const { after, left, right, row } = trace.pairs;
  const startOf = (pair: number) => windowed?.rows.startMs[row[pair]] ?? 0;
  const pairs = [...after.keys()]
    .sort(
      (a, b) => after[a] - after[b] || left[a] - left[b] || right[a] - right[b] || startOf(a) - startOf(b),
    )
    .map((pair) => ({
      after: after[pair],
      left: idOf(events, left[pair]),
      right: idOf(events, right[pair]),
      ...(windowed && { startMs: startOf(pair), endMs: windowed.rows.endMs[row[pair]] }),
    }));
  return { pairs, dropped: droppedIds(trace) };
}
