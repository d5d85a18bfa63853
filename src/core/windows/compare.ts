import { refuse } from '../problem';
import type { Why } from '../why';
import { capitalised, counted, listed } from '../words';
import { ENGINES, emitOf } from './engines';
import { nameOf } from './events';
import { parseWindows } from './parse';
import { rowsAt, windowsAt } from './position';
import { runWindows } from './run/run';
import type { EngineName, WindowsJson } from './scenario';
import { Change, Verdict, type Trace } from './trace';
import { translate } from './translate';
import { whyEvent } from './why-event';
import { causeOf, whyRow } from './why-window';

interface Ran {
  engine: EngineName;
  json: WindowsJson;
  notes: string[];
  trace: Trace;
}

export interface Parting {
  step: number;
  why: Why;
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

function emitRule({ settings }: Trace): string {
  const { batched, watermark, lateness } = ENGINES[settings.engine];
  const emit = emitOf(settings);
  if (emit === 'updates') return `emits on every ${batched ? 'batch that changes' : 'change to'} a window`;
  if (emit)
    return `emits a window once, when the ${watermark} reaches its end${batched ? '' : ` plus ${lateness}`}`;
  return `fires when the watermark reaches a window’s end, and again for each late event${settings.early ? ', with early rows before' : ''}`;
}

function cutRule({ settings: { engine, window: shape, maxDelay } }: Trace): string {
  const { keepsTouchingApart, stores, roundsUp, batched } = ENGINES[engine];
  if (shape.type === 'anchored')
    return stores
      ? 'copies neighbouring windows, and has none before 0'
      : 'builds each window from the events';
  if (shape.type === 'session')
    return keepsTouchingApart
      ? 'keeps events exactly one gap apart in separate sessions'
      : 'joins any held session within one gap';
  if (stores) return 'has no window that starts before 0';
  if (batched)
    return `starts its watermark at 0 and moves it between batches${maxDelay ? ', behind by its delay' : ''}`;
  return `counts windows from the epoch${roundsUp ? ', rounding up before 1970' : ''}, until the slowest partition closes them`;
}

/** Something in which engines can differ: its value at a step, and the words for it. */
interface Aspect {
  value(trace: Trace, step: number): unknown;
  says(trace: Trace, step: number): string;
  detail(trace: Trace, step: number): string;
}

const keeping: Aspect = {
  value: (trace, step) => trace.verdict[step] === Verdict.dropped,
  says(trace, step) {
    const { judgesBeforeMerging, followsEvents, watermark } = ENGINES[trace.settings.engine];
    const verb = `${trace.verdict[step] === Verdict.dropped ? 'drops' : 'keeps'} ${nameOf(trace.events, step)}`;
    const { partitions, window: shape } = trace.settings;
    if (partitions > 1)
      return `${verb}, as its ${watermark} follows the ${followsEvents ? 'fastest' : 'slowest'} partition`;
    return shape.type === 'session'
      ? `${verb}, judging it ${judgesBeforeMerging ? 'before' : 'after'} sessions merge`
      : verb;
  },
  detail: (trace, step) => whyEvent(trace, step).sentence,
};

const cutting: Aspect = {
  value: (trace, step) => `${windowsAt(trace, step + 1)} ${trace.joined.from[step + 1]}`,
  says: cutRule,
  detail: keeping.detail,
};

const emitting: Aspect = {
  value: (trace, step) =>
    rowsAfter(trace, step)
      .map((row) => rowText(trace, row))
      .sort()
      .join(' '),
  says(trace, step) {
    const count = rowsAfter(trace, step).length;
    return `${count ? `emits ${counted(count, 'row')}` : 'emits nothing'} here, as it ${emitRule(trace)}`;
  },
  detail(trace, step) {
    const row = rowsAfter(trace, step).at(-1);
    return row === undefined ? `No row. ${whyEvent(trace, step).sentence}` : whyRow(trace, row).sentence;
  },
};

const STEPS_PER_YIELD = 512;

function* partingOf(runs: Ran[], aspects: Aspect[]): Generator<number, Parting | undefined, void> {
  for (let step = 0; runs.length > 1 && step < runs[0].trace.steps; step++) {
    if (step % STEPS_PER_YIELD === 0) yield step / runs[0].trace.steps;
    const aspect = aspects.find(({ value }) =>
      runs.some(({ trace }) => value(trace, step) !== value(runs[0].trace, step)),
    );
    if (!aspect) continue;
    const camps = new Map<string, string[]>();
    for (const { engine, trace } of runs) {
      const words = aspect.says(trace, step);
      camps.set(words, [...(camps.get(words) ?? []), ENGINES[engine].title]);
    }
    const sides = runs.map(({ engine, trace }) => ({ engine, sentence: aspect.detail(trace, step) }));
    const sentence = [...camps]
      .map(([words, titles]) => `${titles.length > 1 ? `Each of ${listed(titles)}` : titles[0]} ${words}.`)
      .join(' ');
    const title = `Why do they part at ${causeOf(runs[0].trace, step)}?`;
    return {
      step,
      sides,
      why: { tone: aspect === keeping ? 'dropped' : 'plain', title, sentence: capitalised(sentence) },
    };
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
  return {
    runs,
    parting: yield* partingOf(ran, [keeping, cutting, emitting]),
    firstDrop: yield* partingOf(ran, [keeping]),
  };
}
