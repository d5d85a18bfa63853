import type manifest from '../../core/contract/manifest';
import type { Source } from '../../core/contract/scenario';
import { GATES, LATENESS, TIME_MODES, WINNERS, type ContractJson } from '../../core/contract/schema';
import { stepText } from '../../core/contract/why';
import { withValue } from '../../core/json';
import type { Control } from '../../ui/controls/control';
import type { ControlOf } from '../shell/definition';
import { retimed, withGate, withSourceName } from './edits';
import type { ContractLab, Item } from './state.svelte';

type List = Item['list'];
/** Makes the control for one field of the item at a place in its list, if the item has that field. */
type Field<In extends List> = (
  item: ContractLab['scenario'][In][number],
  index: number,
  lab: ContractLab,
) => Control<ContractJson> | false;

const text = (label: string, value: string) => ({ type: 'text', label, value }) as const;
const time = (label: string, value: number) => ({ type: 'time', label, value }) as const;
/** The words are the contract's own, so they are shown as they are written. */
const choice = (label: string, words: readonly string[], value: string) =>
  ({ type: 'choice', label, value, options: Object.fromEntries(words.map((word) => [word, word])) }) as const;

const FIELDS: { [In in List]: Record<string, Field<In>> } = {
  sources: {
    id: ({ id }, index) => ({
      ...text('Name', id),
      write: (json: ContractJson, id: string) => withSourceName(json, index, id),
    }),
    lateness: ({ lateness }) => choice('Lateness', LATENESS, lateness),
    gate: ({ gate }, index) => ({
      ...choice('Gate', GATES, gate),
      write: (json: ContractJson, gate: string) => withGate(json, index, gate as Source['gate']),
    }),
    boundary: ({ boundaryMs }) => boundaryMs !== undefined && time('Boundary', boundaryMs),
  },
  projections: {
    winner: ({ winner }, index) => ({
      ...choice('Winner', WINNERS, winner),
      inSight: true,
      write: (json: ContractJson, winner: string) =>
        withValue(json, ['projections', index], { bucket: '10s', ...json.projections![index], winner }),
    }),
    id: ({ id }) => text('Name', id),
    timeMode: ({ timeMode }) => choice('Time mode', TIME_MODES, timeMode),
    bucket: ({ bucketMs }) => bucketMs !== undefined && time('Bucket', bucketMs),
  },
  steps: {
    at: ({ atMs }, index, lab) => ({
      ...time('Arrives at', atMs),
      apply(ms: number) {
        const next = retimed(lab.json, index, ms);
        const problem = lab.bench.edit(next.json);
        if (!problem) lab.pickItem({ list: 'steps', index: next.index });
        return problem;
      },
    }),
    time: (step) => step.op === 'write' && time('Event time', step.timeMs),
    from: (step) => step.op === 'query' && time('From', step.fromMs),
    offset: (step) => step.op === 'write' && { type: 'number', label: 'Offset', value: step.offset },
    id: (step) => step.op === 'write' && text('Id', step.id),
    partition: (step) => step.op !== 'query' && text('Partition', step.partition ?? ''),
  },
};

/** The place that a name's `*` stands for: itself, whichever is picked, or a step with that op. */
function indexOf({ item, scenario: { steps } }: ContractLab, list: List, subject: string) {
  if (/^\d+$/.test(subject)) return Number(subject);
  const picked = item?.list === list ? item.index : -1;
  if (subject === '*' || steps[picked]?.op === subject) return picked;
  return steps.findIndex(({ op }) => op === subject);
}

function controlsOf(lab: ContractLab, list: List, subject: string, fields: string[]) {
  const index = indexOf(lab, list, subject);
  const item = lab.scenario[list][index];
  if (!item) return [];
  const owner = 'op' in item ? stepText(item) : item.id;
  return fields.flatMap((field) => {
    const control =
      field === 'remove' ? removal(lab, list, index) : (FIELDS[list][field] as Field<List>)(item, index, lab);
    return control ? { ...control, owner, path: [list, index, field] } : [];
  });
}

const removal = (lab: ContractLab, list: List, index: number): Control<ContractJson> => ({
  type: 'button',
  label: 'Remove',
  apply() {
    const { json, bench } = lab;
    if (list === 'sources' && json.sources.length === 1) return 'A contract needs at least one source.';
    const problem =
      list === 'sources' ? bench.edit(withSourceName(json, index)) : bench.set([list, index], undefined);
    if (!problem) lab.pick(undefined);
    return problem;
  },
});

/** A list's own name gives every field of the picked item, if that is in the list. */
export const controls = Object.fromEntries(
  (Object.keys(FIELDS) as List[]).flatMap((list): [string, ControlOf<ContractLab>][] => {
    const fields = Object.keys(FIELDS[list]);
    return [
      [list, (lab) => controlsOf(lab, list, '*', [...fields, 'remove'])],
      ...fields.map((field): [string, ControlOf<ContractLab>] => [
        `${list}.*.${field}`,
        (lab, subject) => controlsOf(lab, list, subject, [field]),
      ]),
    ];
  }),
) as Record<(typeof manifest)['controls'][number], ControlOf<ContractLab>>;
