import { finish, type Contract, type ScenarioJson } from '../kind';
import { spoken, writeDuration } from '../time';
import { counted } from '../words';
import { ENGINES } from '../streaming';
import { boundaryOf } from '../windows/contract/contract';
import { contractMarkdown, schemaText, shapeText, targetsOf } from '../windows/contract/text';
import { parseJoin } from './parse';
import { totalsOf } from './position';
import { resultOf } from './result';
import { joinSpanOf, p99DelayOf, producerText } from './review';
import { runJoin } from './run';
import { SIDES, type JoinEventJson, type JoinJson } from './scenario';
import type { JoinTrace } from './trace';

function testsOf(trace: JoinTrace, json: JoinJson) {
  const { join, maxDelay, allowedLateness } = trace.settings;
  const { events: _events, title: _title, ...design } = json;
  const spanMs = joinSpanOf(trace.settings);
  const delayMs = Math.max(p99DelayOf(trace, 0), p99DelayOf(trace, 1));
  const atMs = trace.windowed ? boundaryOf(trace.windowed, spanMs) - 1 : (trace.timeMs[0] ?? 0) + spanMs;
  // The first and last times at which a right event pairs with a left one at `atMs`.
  const [firstMs, lastMs] =
    join.type === 'interval'
      ? [atMs + join.lower, atMs + join.upper]
      : 'gap' in join.window
        ? [atMs - spanMs, atMs + spanMs]
        : [atMs + 1 - spanMs, atMs];
  const event = (
    id: string,
    side: number,
    timeMs: number,
    key = trace.events.keys[0] ?? 'a',
  ): JoinEventJson => ({ id, key, side: SIDES[side], time: writeDuration(timeMs) });
  const clocks = (name: string, timeMs: number) =>
    SIDES.map((side, index) => event(`${side}-${name}`, index, timeMs, 'clock'));
  const flush = clocks(
    'past',
    Math.max(atMs, lastMs) + 2 * spanMs + delayMs + maxDelay.left + maxDelay.right + allowedLateness,
  );
  const left = event('left', 0, atMs);
  const match = event('match', 1, lastMs);
  const burst = [3, 1, 4, 0, 2].map((place) =>
    event(`burst-${place}`, 1, firstMs + Math.round((place * (lastMs - firstMs)) / 4)),
  );
  const cases: [string, string, JoinEventJson[]][] = [
    [
      'exact boundary',
      'right events on the last matching time and 1 ms past it',
      [
        left,
        match,
        event('beyond', 1, lastMs + ('window' in join && 'gap' in join.window ? spanMs : 0) + 1),
        ...flush,
      ],
    ],
    [
      'p99-late',
      `a match ${spoken(delayMs)} behind the newest event`,
      [left, ...clocks('newest', lastMs + delayMs), match, ...flush],
    ],
    ['out-of-order burst', 'five shuffled right events', [left, ...burst, ...flush]],
    ['idle side', 'the right side falls silent while the left goes on', [left, match, flush[0]]],
    [
      'one late side',
      'the match comes after the left side has run far ahead',
      [left, event('right-early', 1, firstMs, 'clock'), flush[0], match, flush[1]],
    ],
  ];
  return cases.map(([name, about, events]) => {
    const scenario: JoinJson = { ...design, events };
    const expect = resultOf(finish(runJoin(parseJoin(scenario))));
    return {
      name,
      scenario,
      expect,
      shows: `${about}; ${counted(expect.pairs.length, 'pair')}, ${expect.dropped.length} dropped`,
    };
  });
}

export function contractOf(trace: JoinTrace, json: ScenarioJson): Contract {
  const { engine, join, maxDelay, allowedLateness, partitioning } = trace.settings;
  const { late, dropped, events } = totalsOf(trace);
  const { targets, lines } = targetsOf(
    joinSpanOf(trace.settings),
    Math.max(maxDelay.left, maxDelay.right),
    events && (late + dropped) / events,
  );
  const bounds = trace.windowed && { startMs: 'integer, inclusive', endMs: 'integer, exclusive' };
  const output = {
    schema: { left: 'the left event’s id', right: 'the right event’s id', ...bounds },
    key: ['left', 'right', ...(bounds ? ['startMs'] : [])],
    timeField: bounds ? 'endMs' : 'the later of the two event times',
    retraction: allowedLateness
      ? 'none is retracted, but a late event emits its window’s pairs again: remove repeats'
      : 'pairs are final and never retracted',
  };
  const latePolicy = allowedLateness ? 'refire' : 'drop';
  const watermark = 'the lower of the two sides’: newest event time less that side’s maxDelay';
  const tests = testsOf(trace, json as JoinJson);
  const terms = {
    engine,
    join: (json as JoinJson).join,
    watermark,
    maxDelayMs: maxDelay,
    allowedLatenessMs: allowedLateness,
    latePolicy,
    partitioning: partitioning ?? null,
    output,
    targets,
  };
  const sections = {
    Join: {
      Engine: ENGINES[engine].title,
      Rule:
        join.type === 'window'
          ? `same key and same window: ${shapeText(join.window)}`
          : `same key, and right time − left time from ${spoken(join.lower)} to ${spoken(join.upper)}, both inclusive`,
      Watermark: watermark,
      maxDelay: `left ${spoken(maxDelay.left)}, right ${spoken(maxDelay.right)}`,
      'Allowed lateness': spoken(allowedLateness),
      'Late events': allowedLateness ? 'fire the window again until it closes, then drop' : 'drop',
      Partitioning: partitioning
        ? `left ${producerText(partitioning.left)}, right ${producerText(partitioning.right)}; they must be the same`
        : 'both sides by key, in the same way',
    },
    'Output rows': schemaText(output),
    Targets: lines,
  };
  return {
    markdown: contractMarkdown(json.title ?? 'Join contract', sections, tests),
    json: { contract: 'join', scenario: json, terms, tests },
  };
}
