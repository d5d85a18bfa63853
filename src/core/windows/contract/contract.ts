import { finish, type Contract, type ScenarioJson } from '../../kind';
import {
  ENGINES,
  admitted,
  emitOf,
  endTrimOf,
  eventSteps,
  hasTasks,
  latenessOf,
  movesOnlyWithEvents,
  ownWindows,
  p99DelayOf,
  runWindows,
  spanOf,
  totalsOf,
  type EventJson,
  type Settings,
  type StepJson,
  type Trace,
} from '../../streaming';
import { spoken, writeDuration } from '../../time';
import { counted } from '../../words';
import { resultOf } from '../output/result';
import { parseWindows } from '../scenario/parse';
import type { WindowsJson } from '../scenario/schema';
import { cadenceText, contractMarkdown, guardText, schemaText, shapeText, targetsOf } from './text';

/** The end of a window near the run's first event, far enough from 0 that no test event is before it. */
export function boundaryOf(trace: Trace, clearMs: number): number {
  const nearMs = Math.max(trace.events.timeMs[eventSteps(admitted(trace))[0]] ?? 0, clearMs);
  const endMs = 'gap' in trace.settings.window ? undefined : ownWindows(trace, nearMs, -1).at(-1)?.endMs;
  return endMs && endMs < Infinity ? endMs : nearMs + spanOf(trace.settings.window);
}

type Case = [name: string, about: string, events: StepJson[], partitions?: number];

/** `keep` is the share of events that the design promises to count, if it promises one. */
function testsOf(trace: Trace, json: WindowsJson, keep?: number) {
  const { settings } = trace;
  const { window: shape, maxDelay, partitions, idleTimeout, watermark, clockGuard } = settings;
  const { events: _events, stream: _stream, replay: _replay, title: _title, ...design } = json;
  const spanMs = spanOf(shape);
  const delayMs = p99DelayOf(trace);
  const edgeMs = boundaryOf(trace, spanMs);
  const pastMs = edgeMs + 2 * spanMs + maxDelay + latenessOf(settings) + delayMs;
  const event = (id: string, timeMs: number, partition = 0): EventJson => {
    const startMs = edgeMs + Math.floor((timeMs - edgeMs) / spanMs) * spanMs;
    return {
      id,
      key: id.startsWith('clock') ? 'other' : 'a',
      time: writeDuration(timeMs),
      ...(settings.aggregate !== 'count' && { value: 1 + (timeMs % 7) }),
      ...(partition && { partition }),
      ...(watermark.type === 'punctuated' && { watermark: writeDuration(timeMs - maxDelay) }),
      ...(shape.type === 'given' && {
        windows: [{ start: writeDuration(startMs), end: writeDuration(startMs + spanMs) }],
      }),
    };
  };
  const tick = watermark.type === 'periodic' ? [{ wait: writeDuration(watermark.interval) }] : [];
  const flush = [event('clock-past', pastMs), ...tick];
  const burst = [3, 1, 4, 0, 2].map((place) =>
    event(`burst-${place}`, edgeMs + Math.round(((place - 2) * spanMs) / 4)),
  );
  const edge =
    shape.type === 'session'
      ? [event('first', edgeMs - spanMs), event('one-gap-on', edgeMs)]
      : [event('last-inside', edgeMs - 1), event('on-boundary', edgeMs)];
  const silence = [
    { wait: writeDuration(idleTimeout ?? 2 * spanMs) },
    event('clock-after-silence', pastMs + 1),
    ...tick,
  ];
  const cases: Case[] = [
    ['exact boundary', 'events on each side of a window’s edge', [...edge, ...flush]],
    [
      'p99-late',
      `an event ${spoken(delayMs)} behind the newest, at the end of its window`,
      [
        event('first', edgeMs - 1),
        event('clock-newest', edgeMs - 1 + delayMs),
        ...tick,
        event('p99-late', edgeMs - 1),
        ...flush,
      ],
    ],
    ['out-of-order burst', 'five shuffled events around an edge', [...burst, ...flush]],
    [
      'idle partition',
      'one partition falls silent while another goes on',
      [event('quiet', edgeMs - 1, 1), event('busy', edgeMs - 1), ...flush, ...silence],
      Math.max(2, partitions),
    ],
  ];
  if (keep !== undefined) {
    const waitMs = maxDelay + latenessOf(settings);
    const behindBy = (id: string, ms: number) => [
      event(`clock-${id}`, edgeMs - 1 + ms),
      ...tick,
      event(id, edgeMs - 1),
    ];
    cases.push([
      'whole wait',
      `at the end of a window, an event ${spoken(waitMs)} behind the newest, and one 1 ms further`,
      [...behindBy('in-time', waitMs), ...behindBy('too-late', waitMs + 1), ...flush],
    ]);
  }
  const beside = (timeMs: number, arrivalMs: number) => [
    event('first', edgeMs - 1),
    { ...event('bad-clock', timeMs), arrival: writeDuration(arrivalMs) },
    ...tick,
    event('after', edgeMs - 1),
    ...flush,
  ];
  const { ahead, behind } = clockGuard ?? {};
  if (ahead !== undefined)
    cases.push([
      'clock ahead',
      'an event far ahead of its arrival must close no window',
      beside(pastMs + ahead, edgeMs - 1),
    ]);
  if (behind !== undefined)
    cases.push([
      'clock behind',
      'an event far behind its arrival must not count',
      beside(edgeMs - 1, edgeMs + behind),
    ]);
  return cases.map(([name, about, events, partitions = 1]) => {
    const scenario: WindowsJson = { ...design, partitions, events };
    const expect = resultOf(finish(runWindows(parseWindows(scenario))));
    return {
      name,
      scenario,
      expect,
      shows: `${about}; ${counted(expect.outputs.length, 'row')}, ${expect.dropped.length} dropped${expect.setAside?.length ? `, ${expect.setAside.length} set aside` : ''}`,
    };
  });
}

function retractionRule(settings: Settings): string {
  const { latePolicy, panes, early, window: shape, engine } = settings;
  const emit = emitOf(settings);
  if (panes === 'discarding') return 'each row holds only new events: combine the rows of a window';
  if (latePolicy === 'retract')
    return 'a changed row is retracted and then emitted again: apply both, in order';
  if (emit === 'final' || !(emit || early || latenessOf(settings) || shape.type === 'global'))
    return 'rows are final and never retracted';
  const sessions = ENGINES[engine].sessionStore.deletesFirst
    ? '; a row with no events deletes a session'
    : '; a session’s row also replaces the rows that it covers';
  return `none is retracted, but a later row replaces the one with the same key: upsert, never add${shape.type === 'session' ? sessions : ''}`;
}

function watermarkText(settings: Settings): string {
  const { watermark, clock, idleTimeout } = settings;
  if (clock === 'processing') return 'none: windows follow the processing clock';
  if (hasTasks(settings)) return 'none is shared: each partition follows its own newest event time';
  if (movesOnlyWithEvents(settings)) return 'the newest event time of any partition, less maxDelay';
  const source = {
    bounded: 'the slowest partition’s newest event time, less maxDelay',
    periodic: `the slowest partition’s newest event time, less maxDelay, read every ${spoken('interval' in watermark ? watermark.interval : 0)}`,
    punctuated: 'the slowest partition’s latest marker',
    'wall-clock': 'the wall clock, less maxDelay',
  }[watermark.type];
  return `${source}; ${idleTimeout ? `a partition silent for ${spoken(idleTimeout)} is left out` : 'no idle timeout'}`;
}

const POLICIES = {
  drop: 'drop: a window closes as it fires',
  'side-output': 'count until the window closes, then send to a side output',
  refire: 'count until the window closes, then drop',
  retract: 'retract and emit again until the window closes, then drop',
};

export function contractOf(trace: Trace, json: ScenarioJson, keep?: number): Contract {
  const { settings } = trace;
  const source = json as WindowsJson;
  const { late, dropped, events } = totalsOf(trace);
  const { targets, lines } = targetsOf(
    spanOf(settings.window),
    settings.maxDelay,
    events && (late + dropped) / events,
    keep,
  );
  const output = {
    schema: {
      ...(hasTasks(settings) && { partition: 'integer' }),
      key: 'string',
      startMs: 'integer, inclusive',
      endMs: `integer, ${endTrimOf(settings) === undefined ? 'exclusive' : 'inclusive'}`,
      count: 'integer',
      value: `number, the ${settings.aggregate}`,
      timing: 'early, onTime or late',
      change: 'first, update, retraction or tombstone',
    },
    key: [...(hasTasks(settings) ? ['partition'] : []), 'key', 'startMs', 'endMs'],
    timeField: 'endMs',
    retraction: retractionRule(settings),
  };
  const tests = testsOf(trace, source, keep);
  const terms = {
    engine: settings.engine,
    shape: source.window,
    clock: settings.clock,
    watermark: source.watermark ?? settings.watermark,
    idleTimeoutMs: settings.idleTimeout ?? null,
    clockGuard: settings.clockGuard
      ? { aheadMs: settings.clockGuard.ahead ?? null, behindMs: settings.clockGuard.behind ?? null }
      : null,
    maxDelayMs: settings.maxDelay,
    allowedLatenessMs: latenessOf(settings),
    latePolicy: settings.latePolicy,
    join: null,
    output,
    targets,
  };
  const sections = {
    Windows: {
      Engine: ENGINES[settings.engine].title,
      Shape: shapeText(settings.window),
      Clock: `${settings.clock} time`,
      'Clock guard': guardText(settings.clockGuard) ?? 'none: every event time is trusted',
      Watermark: watermarkText(settings),
      maxDelay: spoken(settings.maxDelay),
      'Allowed lateness': spoken(latenessOf(settings)),
      'Late events': POLICIES[settings.latePolicy],
      'Early rows': settings.early
        ? cadenceText(settings.early)
        : emitOf(settings) === 'updates'
          ? 'on every change'
          : 'none',
      Join: 'none',
    },
    'Output rows': schemaText(output),
    Targets: lines,
  };
  return {
    markdown: contractMarkdown(json.title ?? 'Window contract', sections, tests),
    json: { contract: 'windows', scenario: json, terms, tests },
  };
}
