import type { Problem } from '../../problem';
import { counted } from '../../words';
import { LIMITS } from '../model/limits';
import { stepSizeOf, windowsPerEvent, type EngineName, type Settings } from '../model/settings';
import { canonicalZone } from '../model/zone';
import { ENGINES } from './engines';

/** Every setting that makes no sense, or that the real engine lacks, with the reason. */
export function refusalsOf(settings: Settings): Problem[] {
  const { engine, window: shape, latePolicy, emit, early, panes } = settings;
  const { type } = shape;
  const problems: Problem[] = [];
  const check = (wrong: unknown, path: string, message: string) => {
    if (wrong) problems.push({ path: path.split('.'), message });
  };
  const lacks = (engines: EngineName[], used: unknown, path: string, reason: string, fix = 'Remove it') =>
    check(
      used && engines.includes(engine),
      path,
      `${ENGINES[engine].title} ${reason}. ${fix}, or use the textbook engine.`,
    );
  const [flink, streams, spark, beam] = ['flink', 'kafka-streams', 'spark', 'beam'] as const;
  const offsetMs = 'offset' in shape ? shape.offset : 0;
  const [lower, another] = ['Lower it', 'Choose another'];

  check(
    windowsPerEvent(shape) > LIMITS.windowsPerEvent,
    'window.step',
    `would put each event in ${counted(windowsPerEvent(shape), 'window')}; the limit is ${counted(LIMITS.windowsPerEvent, 'window')}. Use a longer step.`,
  );
  check(type === 'session' && !shape.gap && engine !== streams, 'window.gap', 'must be more than 0.');
  check(
    type === 'calendar' && !canonicalZone(shape.zone ?? 'UTC'),
    'window.zone',
    'is not a known time zone. Write one such as "Europe/London" or "UTC".',
  );
  check(type === 'global' && early, 'early', 'repeats the trigger in "window.every". Remove it.');
  check(
    type === 'global' && emit && engine === 'textbook',
    'emit',
    'cannot go with a global window. Remove it.',
  );
  check(early && emit && engine === 'textbook', 'early', 'cannot go with "emit". Remove one of them.');
  check(
    settings.emptyBatches === false && engine !== spark,
    'emptyBatches',
    `${ENGINES[engine].title} does not work in batches. Remove it, or use Spark.`,
  );
  check(
    panes === 'discarding' && latePolicy === 'retract',
    'panes',
    'cannot be discarding when rows are retracted. Change one of the two.',
  );

  lacks(
    [flink, spark, beam],
    type === 'anchored',
    'window.type',
    'has no windows anchored to events',
    another,
  );
  lacks(
    [flink, streams, spark],
    type === 'calendar',
    'window.type',
    'has only windows of fixed length, with no time zone',
    another,
  );
  lacks(
    [streams, spark],
    type === 'global' || type === 'given',
    'window.type',
    `has no ${type} windows`,
    another,
  );
  lacks([streams], offsetMs, 'window.offset', 'aligns every window to the epoch');
  lacks([beam], offsetMs < 0, 'window.offset', 'takes no negative offset', 'Add one step to it');
  lacks(
    [flink, spark, beam],
    Math.abs(offsetMs) >= (stepSizeOf(shape) ?? 1),
    'window.offset',
    'needs an offset shorter than the step',
    lower,
  );
  lacks(
    [streams, spark, beam],
    type === 'sliding' && shape.step > shape.size,
    'window.step',
    'takes no step above the size',
    lower,
  );
  lacks(
    [streams],
    settings.maxDelay,
    'maxDelay',
    'has no watermark to delay',
    'Move it into "allowedLateness", its grace',
  );
  lacks(
    [spark],
    settings.allowedLateness,
    'allowedLateness',
    'has no allowed lateness',
    'Move it into "maxDelay"',
  );
  lacks(
    [streams, spark],
    settings.watermark.type !== 'bounded',
    'watermark',
    'only follows the newest event time',
  );
  lacks([streams, spark], settings.idleTimeout, 'idleTimeout', 'never waits for a silent partition');
  lacks(
    [streams, spark, beam],
    latePolicy === 'side-output',
    'latePolicy',
    'has no side output for late events',
  );
  lacks(
    [flink, streams, spark, beam],
    latePolicy === 'retract',
    'latePolicy',
    'has no setting that retracts a row',
  );
  lacks([flink, beam], emit, 'emit', 'emits by trigger, and has no output mode');
  lacks(
    [spark],
    emit === 'updates' && type === 'session',
    'emit',
    'has no update mode for sessions',
    'Write "final"',
  );
  lacks([flink, streams, spark], early, 'early', 'has no built-in early trigger');
  lacks([streams, spark], panes === 'discarding', 'panes', 'always accumulates');
  return problems;
}
