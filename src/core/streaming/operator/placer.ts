import type { Scenario } from '../model/settings';
import type { Timeline } from '../model/trace';
import type { Ledger } from './ledger';
import type { Trigger } from './trigger';

export interface Parts extends Scenario {
  /** How many keys this placer can meet. */
  keys: number;
  timeline: Timeline;
  ledger: Ledger;
  trigger: Trigger;
}

export interface Placer {
  /** Puts an arriving event into its windows, and returns its code from `Verdict`. */
  place(key: number, timeMs: number, step: number): number;
  /** Files the events from `first` on that leave nothing to decide, and returns the first step that does. */
  skim?(first: number, last: number): number;
}
