import { traceOf, type Kind, type ScenarioJson } from '../core/kind';
import { ScenarioError } from '../core/problem';
import { readDuration } from '../core/time';
import { evaluateIfPossible } from './expression/evaluate';
import type { Ask, Key, Mark, Response, Submission } from './model';
import { strayChange } from './patch';
import { scopeOf, type TopicState } from './scope';

/** The lab that a goal is set in. */
export interface Setting {
  kind: Kind;
  start: ScenarioJson;
  topic?: TopicState;
}

type KeyOf<Type> = Extract<Key, { type: Type }>;

export const failed = (message: string): Mark => ({ correct: false, score: 0, feedback: [message] });
const unreadable = (message: string): Mark => ({ ...failed(message), unreadable: true });
const share = (parts: boolean[]) => parts.filter(Boolean).length / parts.length;
const responseOf = ({ feedback, belief, replay, detour }: Response) => ({ feedback, belief, replay, detour });

/** Reads a number as people type it: `2,940`, `2,5`, `−3`, `58 s`, or `2.94s` where milliseconds are asked. */
export function readNumber(typed: string, unit = ''): number | undefined {
  const text = typed
    .toLowerCase()
    .replace('−', '-')
    .replace(/\s/g, '')
    .replace(/^-?[1-9]\d{0,2}(,\d{3})+(?!\d)/, (grouped) => grouped.replaceAll(',', ''))
    .replace(',', '.');
  const [, digits, suffix] = /^([-+]?(?:\d+\.?\d*|\.\d+))(.*)$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  if (suffix === '' || suffix === unit.toLowerCase().replace(/\s/g, '')) return Number(digits);
  const [ms, unitMs] = [text, `1${unit}`].map((time) =>
    readDuration(time.replace(/(?<=m)in|(?<=s)ec(onds?)?/, '')),
  );
  return ms === undefined || !unitMs ? undefined : ms / unitMs;
}

const plain = (text: string) => text.toLowerCase().replace(/\s/g, '');

function judgeFill(ask: Extract<Ask, { type: 'fill' }>, key: KeyOf<'fill'>, values: string[]): Mark {
  const given = key.answers.map(({ value }, index) => {
    const typed = values[index] ?? '';
    return typeof value === 'number' ? readNumber(typed, ask.blanks[index].unit) : plain(typed) || undefined;
  });
  const unread = given.indexOf(undefined);
  if (unread >= 0) {
    const typed = values[unread]?.trim();
    return unreadable(
      typed ? `“${typed}” is not a number. Type digits, such as 12 or 2.5.` : 'Fill in every blank first.',
    );
  }
  const matches = (index: number, value?: string | number) =>
    typeof value === 'string'
      ? given[index] === plain(value)
      : Math.abs(Number(given[index]) - Number(value)) <= key.answers[index].tolerance + 1e-9;
  const parts = key.answers.map(({ value }, index) => matches(index, value));
  if (!parts.includes(false)) return { correct: true, score: 1, parts, feedback: key.solution };
  const mistake = key.mistakes.find(({ blank, value }) =>
    parts.some((right, at) => !right && (blank ?? at) === at && (value === undefined || matches(at, value))),
  );
  return {
    ...failed('That is not it yet.'),
    score: share(parts),
    parts,
    ...(mistake && responseOf(mistake)),
  };
}

function judgeGoal(key: KeyOf<'goal'>, json: ScenarioJson, { kind, start, topic }: Setting): Mark {
  const stray = strayChange(start, json, key.may);
  if (stray !== undefined)
    return failed(
      `This task does not let you change ${stray || 'the whole scenario'}. Undo that, or press Reset.`,
    );
  let trace;
  try {
    trace = traceOf(kind, json);
  } catch (error) {
    if (error instanceof ScenarioError) return unreadable(error.message);
    throw error;
  }
  const scope = scopeOf({ kind, json, trace, definitions: key.definitions }, topic);
  const parts = key.checks.map((check) => evaluateIfPossible(check, scope) === true);
  if (!parts.includes(false)) return { correct: true, score: 1, parts, feedback: [] };
  const mistake = key.mistakes.find(({ when }) => evaluateIfPossible(when, scope) === true);
  // No part marks: a check that holds from the start would reward doing nothing.
  return { ...failed('The goal is not met yet.'), parts, ...(mistake && responseOf(mistake)) };
}

/** Marks every kind of answer but code, from the answer itself. */
export function judge({ ask, key }: { ask: Ask; key: Key }, given: Submission, setting?: Setting): Mark {
  if (key.type === 'choice' && given.type === 'choice' && key.responses[given.option]) {
    const correct = given.option === key.option;
    return { correct, score: Number(correct), ...key.responses[given.option] };
  }
  if (ask.type === 'fill' && key.type === 'fill' && given.type === 'fill')
    return judgeFill(ask, key, given.values);
  if (key.type === 'goal' && given.type === 'goal' && setting) return judgeGoal(key, given.scenario, setting);
  if (key.type === 'write' && given.type === 'write')
    return given.text.trim()
      ? { correct: true, score: null, feedback: key.solution }
      : unreadable('Write your answer first.');
  return unreadable('That is not an answer to this question.');
}
