import type { Tone } from '../../core/why';
import type { Unit } from './typed-time';

/** A control as it stands. It writes its value at its own path in the scenario, unless it has a `write`. */
export type Knob<Json> = { label: string; hint?: string; write?: (json: Json, value: never) => Json } & (
  | { type: 'time'; ms: number; minMs?: number; maxMs: number; stepMs?: number; unit?: Unit; tone?: Tone }
  | { type: 'count'; value: number; min: number; max: number }
  | { type: 'choice'; value: string; options: Record<string, string> }
  | { type: 'switch'; checked: boolean }
);

/** By path. One that does not apply to the scenario is false. */
export type Knobs<Json> = Record<string, Knob<Json> | false>;
