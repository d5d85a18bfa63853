import type { Epoch } from '../assigners/sliding';
import type { Settings } from '../model/settings';
import type { Operator, Task } from '../operator/operator';
import type { SessionRules } from '../operator/sessions';
import type { Idleness } from '../watermarks/idleness';
import type { Timekeeping } from '../watermarks/tracker';
import type { Feature } from './features';

/** A rule, and what an engine that follows it does, in words that follow "as it". */
type Named<Rule> = Rule & { does: string };

type WaitSetting = 'maxDelay' | 'allowedLateness';

/** An engine's rules. Each engine's file holds those in which it parts from the textbook. */
export interface Engine extends SessionRules {
  title: string;
  /** Its own words for the watermark and for allowed lateness. */
  watermark: string;
  lateness: string;
  /** Its ways to wait. The first covers disorder, and the last keeps late events. */
  waits: readonly WaitSetting[];
  /** When rows come out if `emit` is left out; otherwise as the watermark reaches a window's end. */
  emit?: 'final' | 'updates';
  /** How event time moves, and how processing time does. */
  time: Record<Settings['clock'], Timekeeping>;
  idleness: Named<Idleness>;
  /** Whether the end of input closes the windows that are still open. */
  flushesAtEnd(settings: Settings): boolean;
  /** `skips` says why an early event can never count. */
  epoch: Named<Epoch & { skips?: string }>;
  touching: Named<SessionRules['touching']>;
  sessionStore: Named<SessionRules['sessionStore']>;
  anchoring: Named<{
    operator(task: Task, sizeMs: number): Operator;
    /** How long before a window closes its final row is sent. */
    finalLeadMs: number;
    /** Whether one key's events can push another's windows out of the store. */
    sharesRetention: boolean;
  }>;
  lacks: readonly Feature[];
}
