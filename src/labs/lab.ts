import type { Component } from 'svelte';
import type { ScenarioJson } from '../core/kind';
import type { Workbench } from '../ui/workbench.svelte';

/**
 * How much of a lab to show, and where to stand in it. Left empty it is the full sandbox.
 * A lab applies `position`, `play` and `select` afresh each time it is handed a new view object.
 */
export interface LabView {
  /** The controls on show, each named by the scenario path that it edits, such as `window.size`. */
  controls?: readonly string[];
  /** The panels on show, by the names that the lab documents. */
  panels?: readonly string[];
  /** How many steps of the transport are done. The default is `end`. */
  position?: number | 'end';
  /** Plays from `position`. `loop` starts again at the end. */
  play?: boolean | 'loop';
  /** Keeps the transport at or before `position` and hides totals, so that a prediction is not given away. */
  locked?: boolean;
  /** The id of the event, hop or node whose "why?" card is open. */
  select?: string;
  /** The topic that the events are read from. Without one they are the scenario's own. */
  topic?: string;
  /** The trace of a run that is drawn beside this one, and whose axes it takes. */
  axesOf?: unknown;
}

export interface LabProps<Json extends ScenarioJson = ScenarioJson, Trace = unknown> {
  bench: Workbench<Json, Trace>;
  view: LabView;
}

/** The default export of `labs/<kind>/Lab.svelte`. */
export type Lab = Component<LabProps>;

/** The default export of `labs/<kind>/about.ts`. */
export interface About {
  title: string;
  /** One sentence. */
  summary: string;
  /** Its place in lists of labs. */
  order: number;
  /** The controls and panels of an embedded view, where there is room for few. */
  compact?: LabView;
  /** The further panels that an embedded view shows if they were open when it was shared. */
  embeds?: readonly string[];
}

/** The default export of `labs/<kind>/presets.ts` is a list of these. The first opens the sandbox. */
export interface Preset {
  id: string;
  title: string;
  scenario: ScenarioJson;
  view?: LabView;
}

export const showsControl = ({ controls }: LabView, path: string) => controls?.includes(path) ?? true;
export const showsPanel = ({ panels }: LabView, name: string) => panels?.includes(name) ?? true;
