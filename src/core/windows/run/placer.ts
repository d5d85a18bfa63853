import type { Scenario } from '../scenario';
import type { Ledger } from './ledger';
import type { Trigger } from './trigger';

export interface Parts extends Scenario {
  ledger: Ledger;
  trigger: Trigger;
}

/** Puts an arriving event into its windows, and returns its code from `Verdict`. */
export type Placer = (key: number, timeMs: number, step: number) => number;
