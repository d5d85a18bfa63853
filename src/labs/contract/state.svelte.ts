import { bisector } from 'd3-array';
import type manifest from '../../core/contract/manifest';
import type { ContractScenario } from '../../core/contract/scenario';
import type { ContractJson } from '../../core/contract/schema';
import { standingAfter } from '../../core/contract/standing';
import type { ContractTrace } from '../../core/contract/trace';
import { gateText, placementOf, ruleText, stepText, why } from '../../core/contract/why';
import type { Why } from '../../core/why';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { LabState } from '../shell/state.svelte';
import { moved } from './edits';
import { tracksOf } from './tracks';

const LISTS = ['steps', 'projections', 'sources'] as const;

/** A source, projection or step, by its place in its list. A step may be meant in one projection's column. */
export interface Item {
  list: (typeof LISTS)[number];
  index: number;
  projection?: number;
}

const SECONDS_TO_PLAY = 30;
const byStep = bisector(({ step }: { step: number }) => step);

/** `sources.0`, `steps.3`, or `steps.3@1` for that step in the column of projection 1. */
const nameOfItem = ({ list, index, projection }: Item) =>
  `${list}.${index}${projection === undefined ? '' : `@${projection}`}`;

function itemNamed(trace: ContractTrace, name = ''): Item | undefined {
  const [, list, index, projection] = /^(steps|projections|sources)\.(\d+)(?:@(\d+))?$/.exec(name) ?? [];
  const item = {
    list,
    index: Number(index),
    projection: projection ? Number(projection) : undefined,
  } as Item;
  return list && item.index < trace[item.list].length ? item : undefined;
}

/** A position is the number of steps that have run. */
export class ContractLab extends LabState<ContractJson, ContractScenario, ContractTrace, typeof manifest> {
  protected override readonly lockedAt = 0;

  readonly steps = $derived(this.trace.steps);
  readonly tracks = $derived(tracksOf(this.trace));
  readonly playhead: Playhead = new Playhead({
    length: () => this.steps.length,
    rate: () => Math.max(1, this.steps.length / SECONDS_TO_PLAY),
  });
  readonly standing = $derived(standingAfter(this.trace, this.position));
  readonly audit = $derived(this.trace.audit.slice(0, byStep.left(this.trace.audit, this.position)));

  /** What is picked, or else the step that ran last. */
  readonly item = $derived<Item | undefined>(
    itemNamed(this.trace, this.picked) ??
      (this.position > 0 ? { list: 'steps', index: this.position - 1 } : undefined),
  );
  readonly pickedStep = $derived(this.item?.list === 'steps' ? this.item.index : undefined);

  /** The place of the source that the picked item belongs to. */
  readonly pickedSource = $derived.by(() => {
    if (!this.item) return 0;
    const { list, index } = this.item;
    return list === 'sources' ? index : this.trace[list][index].source;
  });

  readonly why = $derived.by((): Why | undefined => {
    const { trace } = this;
    const item = itemNamed(trace, this.pointed) ?? this.item;
    if (!item) return undefined;
    const { list, index, projection } = item;
    const plain = (title: string, sentence: string): Why => ({ tone: 'plain', title, sentence });
    if (list === 'projections')
      return plain(`The rule of ${trace[list][index].id}`, ruleText(trace[list][index]));
    if (list === 'sources') {
      const source = trace.sources[index];
      return plain(
        `The gate of ${source.id}`,
        `${gateText(source)} ${source.lateness} says why its data is late, and decides nothing.`,
      );
    }
    if (index < this.position) return why(trace, index, placementOf(trace, index, projection)?.projection);
    return plain('Still to come', `The run has not reached “${stepText(trace.steps[index])}” yet.`);
  });

  nameOf(position: number) {
    const step = this.steps[position - 1];
    return !step ? 'start' : step.op === 'write' ? step.id : step.op;
  }

  /** A view may also select a write, a projection or a source by its id. */
  override cue() {
    super.cue();
    const found = LISTS.map((list) => ({
      list,
      index: this.trace[list].findIndex((item) => 'id' in item && item.id === this.picked),
    })).find(({ index }) => index >= 0);
    if (found) this.pickItem(found);
  }

  pickItem(item: Item) {
    this.pick(nameOfItem(item));
  }

  pointableItem(item: Item) {
    return this.pointable(nameOfItem(item));
  }

  /** A step is also named by its op, as in `steps.prove.at`, since its place changes when it is moved. */
  mayEditStep(index: number, field: 'at' | 'time' | 'from') {
    return (
      this.offers('steps') ||
      [index, this.steps[index].op].some((name) => this.offers(`steps.${name}.${field}`))
    );
  }

  /** Moves a step in the order. A drag passes the JSON that it began with, so that going back restores it. */
  move(from: number, to: number, json = this.json) {
    if (to < 0 || to >= json.steps.length) return;
    if (!this.edit(moved(json, from, to), 'step')) this.pickItem({ ...this.item, list: 'steps', index: to });
  }
}
