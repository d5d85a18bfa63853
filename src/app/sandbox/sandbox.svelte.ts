import type { ScenarioJson } from '../../core/kind';
import { kindNameOf } from '../../core/kinds';
import type { LabView, Preset } from '../../labs/lab';
import { openLab, type OpenLab } from '../../labs/labs';
import { place } from '../shell/place.svelte';

export interface Opened extends OpenLab {
  view: LabView;
  /** The id of the preset that it started from. */
  preset?: string;
}

/** What each lab has open. It outlives the page, so that a look at a lesson loses no work. */
class Sandboxes {
  #byKind = $state.raw<Record<string, Opened>>({});

  of(kind: string): Opened | undefined {
    return this.#byKind[kind];
  }

  /** Opens a scenario in its lab. If it is refused, this rejects and what was open stays. */
  async open(json: unknown, view: LabView = {}, preset?: string) {
    this.#byKind = { ...this.#byKind, [kindNameOf(json)]: { ...(await openLab(json)), view, preset } };
  }

  openPreset({ scenario, view, id }: Preset) {
    return this.open(scenario, view, id);
  }

  /** Opens a scenario and goes to its lab. */
  async visit(json: unknown, view?: LabView) {
    await this.open(json, view);
    place.go(`lab/${(json as ScenarioJson).kind}`);
  }
}

export const sandboxes = new Sandboxes();
