import { traceOf, type Kind, type Report, type ScenarioJson } from '../core/kind';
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

const reports = new Map<string, Report>();

/** A kind's reviewer is no part of a lesson's first load, so `findings` can be named only after this. */
export async function loadReviewer(kind: string): Promise<Report> {
  const { loadReport } = await import('../core/kinds');
  reports.set(kind, await loadReport(kind));
  return reports.get(kind)!;
}

/** What an expression can name: the run's facts, `scenario`, `whatIf(patch)`, `findings` and `topic`. */
export function scopeOf(run?: Run, topic?: TopicState): Scope {
  const log = topic ? [{ topic: { partitions: topic.partitions, records: topic.records } }] : [];
  if (!run) return log;
  const { kind, json, trace } = run;
  const whatIf = (patch: Patch) => kind.facts(traceOf(kind, patched(json, patch)));
  const own = {
    scenario: json,
    whatIf,
    get findings() {
      return (
        reports
          .get(json.kind)
          ?.review?.(trace, json)
          .map(({ fault }) => fault) ?? null
      );
    },
  };
  return [...log, own, kind.facts(trace)];
}
