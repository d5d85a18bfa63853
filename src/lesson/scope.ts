import { traceOf, type Kind, type ScenarioJson } from '../core/kind';
import type { Scope } from './expression/evaluate';
import type { TopicRecord } from './model';
import { patched, type Patch } from './patch';

export interface Run {
  kind: Kind;
  json: ScenarioJson;
  trace: unknown;
}

export interface TopicState {
  partitions: number;
  records: readonly TopicRecord[];
}

/** What an expression can name: the run's facts, `scenario`, `whatIf(patch)` and `topic`. */
export function scopeOf(run?: Run, topic?: TopicState): Scope {
  const log = topic ? [{ topic: { partitions: topic.partitions, records: topic.records } }] : [];
  if (!run) return log;
  const { kind, json, trace } = run;
  const whatIf = (patch: Patch) => kind.facts(traceOf(kind, patched(json, patch)));
  return [...log, { scenario: json, whatIf }, kind.facts(trace)];
}
