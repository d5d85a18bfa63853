import { refuse } from '../../problem';
import {
  Change,
  ENGINES,
  Verdict,
  causeOf,
  nameOf,
  rowsAt,
  runWindows,
  windowsAt,
  type EngineName,
  type Trace,
} from '../../streaming';
import type { Why } from '../../why';
import { counted, listed } from '../../words';
import { parseWindows } from '../scenario/parse';
import type { WindowsJson } from '../scenario/schema';
import { translate } from '../scenario/translate';
import { whyEvent } from '../why/event';
import { whyRow } from '../why/row';
import { rulesBetween, witnessOf } from './blame';
import type { RuleName } from './rules';

interface Ran {
  engine: EngineName;
  json: WindowsJson;
  notes: string[];
  trace: Trace;
}

/** For each two engines that differ at the step, the fewest rules without which they would agree. */
interface Cause {
  aspect: 'keeping' | 'cutting' | 'emitting';
  pairs: { engines: [EngineName, EngineName]; rules: RuleName[] }[];
}

export interface Parting {
  step: number;
  why: Why<Cause>;
  /** Each engine's own account of that step. */
  sides: { engine: EngineName; sentence: string }[];
}

export interface Comparison {
  runs: (Ran | { engine: EngineName; refusal: string })[];
  /** The first step at which the engines differ in what they keep, the windows they cut or the rows they emit. */
  parting?: Parting;
  /** The first event that one keeps and another drops, which can come much later. */
  firstDrop?: Parting;
}

const rowsAfter = (trace: Trace, step: number) => {
  const first = rowsAt(trace, step);
  return Array.from({ length: rowsAt(trace, step + 1) - first }, (_, index) => first + index);
};

function rowText({ rows, windows }: Trace, row: number): string {
  const removes = rows.change[row] >= Change.retraction;
  return [windows.key[rows.window[row]], rows.startMs[row], rows.endMs[row], rows.count[row], removes].join();
}

/** Something in which engines can differ: its value at a step, and the words for it. */
interface Aspect {
  name: Cause['aspect'];
  value(trace: Trace, step: number): unknown;
  says(trace: Trace, step: number): string;
  detail(trace: Trace, step: number): string;
}

const keeping: Aspect = {
  name: 'keeping',
  value: (trace, step) => trace.verdict[step] === Verdict.dropped,
  says: (trace, step) => `${keeping.value(trace, step) ? 'drops' : 'keeps'} ${nameOf(trace.events, step)}`,
  detail: (trace, step) => whyEvent(trace, step).sentence,
};

const joinedAt = ({ joined }: Trace, step: number) => joined.from[step + 1] - joined.from[step];
const openedAt = (trace: Trace, step: number) => windowsAt(trace, step + 1) - windowsAt(trace, step);

const cutting: Aspect = {
  name: 'cutting',
  value: (trace, step) => `${joinedAt(trace, step)} ${openedAt(trace, step)}`,
  says(trace, step) {
    const [joined, opened] = [joinedAt(trace, step), openedAt(trace, step)];
    const noun = trace.settings.window.type === 'session' ? 'session' : 'window';
    const name = nameOf(trace.events, step);
    return joined === 1 && opened <= 1
      ? `puts ${name} in ${opened ? 'a new' : 'an open'} ${noun}`
      : `puts ${name} in ${counted(joined, noun)} and opens ${opened || 'none'}`;
  },
  detail: keeping.detail,
};

const emitting: Aspect = {
  name: 'emitting',
  value: (trace, step) =>
    rowsAfter(trace, step)
      .map((row) => rowText(trace, row))
      .sort()
      .join(' '),
  says(trace, step) {
    const count = rowsAfter(trace, step).length;
    return `emits ${count ? counted(count, 'row') : 'nothing'} here`;
  },
  detail(trace, step) {
    const row = rowsAfter(trace, step).at(-1);
    return row === undefined ? `No row. ${whyEvent(trace, step).sentence}` : whyRow(trace, row).sentence;
  },
};

function* partingAt(runs: Ran[], step: number, aspect: Aspect): Generator<number, Parting, void> {
  const witnesses = runs.map(({ trace }) => witnessOf(trace, step, aspect));
  const pairs: Cause['pairs'] = [];
  for (const [index, one] of runs.entries()) {
    for (const [earlier, other] of runs.slice(0, index).entries()) {
      if (aspect.value(one.trace, step) === aspect.value(other.trace, step)) continue;
      const rules = yield* rulesBetween(witnesses[earlier], witnesses[index]);
      pairs.push({ engines: [other.engine, one.engine], rules });
    }
  }
  const camps = new Map<string, string[]>();
  runs.forEach(({ engine, trace }, index) => {
    const rules = pairs.flatMap(({ engines, rules }) => (engines.includes(engine) ? rules : []));
    const stances = [...witnesses[index].stances].flatMap(([rule, stance]) =>
      rules.includes(rule) ? stance! : [],
    );
    const words = [aspect.says(trace, step), listed(stances)].filter(Boolean).join(', as it ');
    camps.set(words, [...(camps.get(words) ?? []), ENGINES[engine].title]);
  });
  return {
    step,
    sides: runs.map(({ engine, trace }) => ({ engine, sentence: aspect.detail(trace, step) })),
    why: {
      tone: aspect === keeping ? 'dropped' : 'plain',
      title: `Why do they part at ${causeOf(runs[0].trace, step)}?`,
      sentence: [...camps]
        .map(([words, titles]) => `${titles.length > 1 ? `Each of ${listed(titles)}` : titles[0]} ${words}.`)
        .join(' '),
      cause: { aspect: aspect.name, pairs },
    },
  };
}

const STEPS_PER_YIELD = 512;

function* partingOf(runs: Ran[], aspects: Aspect[]): Generator<number, Parting | undefined, void> {
  for (let step = 0; runs.length > 1 && step < runs[0].trace.steps; step++) {
    if (step % STEPS_PER_YIELD === 0) yield step / runs[0].trace.steps;
    const aspect = aspects.find(({ value }) =>
      runs.some(({ trace }) => value(trace, step) !== value(runs[0].trace, step)),
    );
    if (aspect) return yield* partingAt(runs, step, aspect);
  }
  return undefined;
}

/** Runs the same events under two to four engines, each with the nearest settings that it has. */
export function* compare(
  source: WindowsJson,
  engines: readonly EngineName[],
): Generator<number, Comparison, void> {
  if (engines.length < 2 || engines.length > 4) refuse([], 'Choose two to four engines to compare.');
  const runs: Comparison['runs'] = [];
  for (const engine of engines) {
    const { json, notes, refusal } = translate(source, engine);
    runs.push(
      refusal ? { engine, refusal } : { engine, json, notes, trace: yield* runWindows(parseWindows(json)) },
    );
  }
  const ran = runs.filter((run): run is Ran => 'trace' in run);
  const parting = yield* partingOf(ran, [keeping, cutting, emitting]);
  const isDrop = !parting || parting.why.cause!.aspect === 'keeping';
  return { runs, parting, firstDrop: isDrop ? parting : yield* partingOf(ran, [keeping]) };
}
