import type { Json } from '../json';
import type { Facts } from '../kind';
import { VERDICTS, Verdict, finiteOrNull, idOf } from '../streaming';
import { withLazy } from '../windows/facts';
import { pairedFrom, sidesAt, splitKeys, totalsOf } from './position';
import type { JoinTrace } from './trace';

export function factsOf(trace: JoinTrace): Facts {
  const { settings, events, verdict, pairs, steps } = trace;
  const { join, maxDelay, partitioning } = settings;
  const rule: Record<string, Json> = join.type === 'window' ? join.window : join;
  const [left, right] = sidesAt(trace, steps);
  const eventsWhere = (test: (step: number) => boolean) =>
    [...verdict.keys()].filter((step) => verdict[step] && test(step));
  const ids = (test: (step: number) => boolean) => () => eventsWhere(test).map((step) => idOf(events, step));
  const pairList = () =>
    Array.from(pairs.left, (step, pair) => `${idOf(events, step)}+${idOf(events, pairs.right[pair])}`);
  return withLazy(
    {
      engine: settings.engine,
      joinType: join.type,
      windowType: join.type === 'window' ? join.window.type : null,
      sizeMs: rule.size ?? null,
      stepMs: rule.step ?? null,
      gapMs: rule.gap ?? null,
      lowerMs: rule.lower ?? null,
      upperMs: rule.upper ?? null,
      leftMaxDelayMs: maxDelay.left,
      rightMaxDelayMs: maxDelay.right,
      allowedLatenessMs: settings.allowedLateness,
      coPartitioned: JSON.stringify(partitioning?.left) === JSON.stringify(partitioning?.right),
      ...totalsOf(trace),
      watermarkMs: finiteOrNull(Math.min(left.watermarkMs, right.watermarkMs)),
      leftWatermarkMs: finiteOrNull(left.watermarkMs),
      rightWatermarkMs: finiteOrNull(right.watermarkMs),
      slowerSide: left.slowest === right.slowest ? null : left.slowest ? 'left' : 'right',
    },
    {
      pairList,
      distinctPairs: () =>
        new Set(Array.from(pairs.left, (step, pair) => step * steps + pairs.right[pair])).size,
      droppedIds: ids((step) => verdict[step] === Verdict.dropped),
      unmatchedIds: ids((step) => verdict[step] !== Verdict.dropped && pairedFrom(trace)[step] > steps),
      verdicts: () =>
        Object.fromEntries(
          eventsWhere(() => true).map((step) => [idOf(events, step), VERDICTS[verdict[step]]]),
        ),
      splitKeys: () => splitKeys(trace).map((key) => events.keys[key]),
    },
  );
}
