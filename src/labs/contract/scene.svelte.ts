import { bisector } from 'd3-array';
import type { ContractJson } from '../../core/contract/schema';
import { standingAfter } from '../../core/contract/standing';
import type { ContractTrace } from '../../core/contract/trace';
import { gateText, placementOf, ruleText, stepText, why } from '../../core/contract/why';
import type { Why } from '../../core/why';
import { onHover } from '../../ui/plot/hover';
import { Playhead } from '../../ui/transport/playhead.svelte';
import { showsControl, type LabProps } from '../lab';
import { moved } from './edits';
import { tracksOf } from './tracks';

export type Props = LabProps<ContractJson, ContractTrace>;

/** Something picked, by the list of the scenario that it is in. A step may be picked in one projection's column. */
export interface Picked {
  list: 'sources' | 'projections' | 'steps';
  index: number;
  projection?: number;
}

const SECONDS_TO_PLAY = 30;
const byStep = bisector(({ step }: { step: number }) => step);

/** What the lab's panels share: how far the steps have run, and what is picked. */
export class Scene {
  #props!: () => Props;
  #picked = $state.raw<Picked>();
  /** What the mouse is over. It has the "why?" card until the mouse leaves. */
  #pointed = $state.raw<Picked>();

  readonly bench = $derived(this.#props().bench);
  readonly view = $derived(this.#props().view);
  readonly trace = $derived(this.bench.trace);
  readonly steps = $derived(this.trace.steps);
  readonly tracks = $derived(tracksOf(this.trace));

  readonly playhead = new Playhead({
    length: () => this.steps.length,
    rate: () => Math.max(1, this.steps.length / SECONDS_TO_PLAY),
  });
  readonly done = $derived(this.playhead.position);
  readonly standing = $derived(standingAfter(this.trace, this.done));
  readonly audit = $derived(this.trace.audit.slice(0, byStep.left(this.trace.audit, this.done)));

  /** With nothing picked, the step that ran last. */
  readonly picked = $derived.by((): Picked | undefined => {
    const picked = this.#picked;
    if (picked && picked.index < this.trace[picked.list].length) return picked;
    return this.done > 0 ? { list: 'steps', index: this.done - 1 } : undefined;
  });

  readonly pickedStep = $derived(this.picked?.list === 'steps' ? this.picked.index : undefined);

  /** The place of the source that the picked thing belongs to. */
  readonly pickedSource = $derived.by(() => {
    if (!this.picked) return 0;
    const { list, index } = this.picked;
    return list === 'sources' ? index : this.trace[list][index].source;
  });

  readonly why = $derived.by((): Why | undefined => {
    const { trace } = this;
    const subject = [this.#pointed, this.picked].find((one) => one && one.index < trace[one.list].length);
    if (!subject) return undefined;
    const { list, index, projection } = subject;
    if (list === 'steps') {
      if (index < this.done) return why(trace, index, placementOf(trace, index, projection)?.projection);
      return {
        tone: 'plain',
        title: 'Still to come',
        sentence: `The run has not reached “${stepText(trace.steps[index])}” yet.`,
      };
    }
    if (list === 'projections')
      return {
        tone: 'plain',
        title: `The rule of ${trace[list][index].id}`,
        sentence: ruleText(trace[list][index]),
      };
    const source = trace.sources[index];
    return {
      tone: 'plain',
      title: `The gate of ${source.id}`,
      sentence: `${gateText(source)} ${source.lateness} says why its data is late, and decides nothing.`,
    };
  });

  constructor(props: () => Props) {
    this.#props = props;
  }

  /** Stands where the view says. `select` is the id of a write, a projection or a source. */
  cue() {
    const { select, locked, position = locked ? 0 : 'end' } = this.view;
    const found = (['steps', 'projections', 'sources'] as const).map((list) => ({
      list,
      index: this.trace[list].findIndex((item) => 'id' in item && item.id === select),
    }));
    this.pick(found.find(({ index }) => index >= 0));
    this.playhead.cue({ ...this.view, position });
  }

  pick(picked?: Picked) {
    this.#picked = picked;
    this.#pointed = undefined;
  }

  /** The handlers of something that explains itself under the mouse. */
  pointable(target: Picked) {
    return onHover((over) => (this.#pointed = over ? target : undefined));
  }

  /** A step is also named by its op, as in `steps.prove.at`, since its place changes when it is moved. */
  mayEdit({ list, index }: Picked, field: string) {
    const names = [index, '*', ...(list === 'steps' ? [this.steps[index].op] : [])];
    return (
      showsControl(this.view, list) ||
      names.some((name) => showsControl(this.view, `${list}.${name}.${field}`))
    );
  }

  /** Moves a step in the order. A drag passes the JSON that it began with, so that going back restores it. */
  move(from: number, to: number, json = this.bench.json) {
    if (to < 0 || to >= json.steps.length) return;
    if (!this.bench.edit(moved(json, from, to), 'step'))
      this.pick({ ...this.picked, list: 'steps', index: to });
  }
}
