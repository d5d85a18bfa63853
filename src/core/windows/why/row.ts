import {
  Change,
  ENGINES,
  NONE,
  Timing,
  boundsText,
  cadenceOf,
  closingText,
  comparison,
  dueOf,
  emitOf,
  latenessOf,
  moveTo,
  reachOf,
  readersAt,
  rowEndOf,
  rowMembers,
  runsInBatches,
  taskOf,
  tidy,
  type Trace,
} from '../../streaming';
import { instant, spoken } from '../../time';
import type { Why } from '../../why';
import { capitalised, counted, listed } from '../../words';
import type { Cause } from './causes';
import { eventsText } from './moves';
import { moveText } from './watermark';

/** `2 events`, or `a sum of 14 over 2 events`. */
function contents({ rows, settings: { aggregate } }: Trace, row: number): string {
  const events = counted(rows.count[row], 'event');
  if (Number.isNaN(rows.value[row])) return `${events} with no value`;
  return aggregate === 'count' ? events : `a ${aggregate} of ${tidy(rows.value[row])} over ${events}`;
}

function newsText(trace: Trace, row: number): string {
  const { settings, rows } = trace;
  const previous = rows.previous[row];
  const before = previous === NONE ? [] : [`the row before had ${contents(trace, previous)}`];
  const news = `${listed([`This row has ${contents(trace, row)}`, ...before])}.`;
  if (rows.change[row] !== Change.update || settings.latePolicy === 'retract') return news;
  if (settings.panes === 'discarding') return `${news} It leaves out events already sent.`;
  return `${news} It replaces ${previous === NONE ? 'the rows of the sessions that merged' : 'that row'}, so do not add them up.`;
}

type Reason = Omit<Why<Cause>, 'title'>;

function atEnd(trace: Trace, row: number): Reason {
  const { settings, rows } = trace;
  const [step, endMs] = [rows.after[row], rowEndOf(settings, rows.endMs[row])];
  const final = !!emitOf(settings);
  const edge = final ? `its close at ${closingText(trace, endMs)}` : `its end at ${instant(endMs)}`;
  const move = moveTo(trace, dueOf(settings, rows.endMs[row]), taskOf(trace, rows.window[row]));
  const equation = comparison(trace, reachOf(trace, move), endMs, final);
  if (move.step === step)
    return {
      tone: 'on-time',
      sentence: `${moveText(trace, move)}, which reaches ${edge}.`,
      cause: move,
      equation,
    };
  const sentence = `${capitalised(eventsText(trace, [step]))} came just at ${edge}, so the row followed at once.`;
  return { tone: 'on-time', sentence, cause: { type: 'arrival', steps: [step] }, equation };
}

function reasonOf(trace: Trace, row: number): Reason {
  const { settings, rows } = trace;
  const [step, endMs, previous] = [rows.after[row], rows.endMs[row], rows.previous[row]];
  const cadence = cadenceOf(settings);
  if (rows.timing[row] === Timing.onTime) return atEnd(trace, row);
  const steps = runsInBatches(settings)
    ? rowMembers(trace, row).filter((member) => previous === NONE || member > rows.after[previous])
    : [step];
  const [cause, names] = [{ type: 'arrival', steps } satisfies Cause, capitalised(eventsText(trace, steps))];
  if (rows.timing[row] === Timing.late) {
    const watermarkMs = trace.watermarkBeforeMs[step];
    const atDeadline = watermarkMs >= endMs + latenessOf(settings);
    const equation = comparison(trace, watermarkMs, endMs, true);
    return {
      tone: 'late',
      sentence: `${names} came after the window’s end${atDeadline ? ', at its very deadline' : ' but before it closed'}.`,
      cause,
      equation: atDeadline ? equation?.with(1, '=') : equation,
    };
  }
  if (cadence?.intervalMs) {
    const sentence = `The trigger’s ${spoken(cadence.intervalMs)} timer rang and the window had changed.`;
    return { tone: 'plain', sentence, cause: { type: 'timer' } };
  }
  const sentence = cadence
    ? `${names} set off the trigger, which waits for ${counted(cadence.events, 'new event')}.`
    : `${names} changed the window, and every ${runsInBatches(settings) ? 'batch that does so makes' : 'change is'} a row.`;
  return { tone: 'plain', sentence, cause };
}

export function whyRow(trace: Trace, row: number): Why<Cause> {
  const { settings, rows } = trace;
  const [step, change] = [rows.after[row], rows.change[row]];
  const bounds = boundsText(settings, { startMs: rows.startMs[row], endMs: rows.endMs[row] });
  if (change === Change.retraction) {
    const sentence = `A newer row replaces the one with ${contents(trace, row)}. Taking that back first keeps a running sum right.`;
    return {
      tone: 'late',
      title: `Why was ${bounds} retracted?`,
      sentence,
      cause: { type: 'retract-policy' },
    };
  }
  if (change === Change.tombstone) {
    const sentence = `${capitalised(eventsText(trace, [step]))} joined this session. ${ENGINES[settings.engine].title} stores a session under its bounds, so it deletes the old one first.`;
    return {
      tone: 'plain',
      title: `Why was ${bounds} deleted?`,
      sentence,
      cause: { type: 'arrival', steps: [step] },
    };
  }
  const reason = reasonOf(trace, row);
  return {
    ...reason,
    title: `Why did ${bounds} ${change === Change.update ? 'emit again' : 'emit'}?`,
    sentence: `${reason.sentence} ${newsText(trace, row)}`,
  };
}

/** Says so, with the totals, if a reader who adds up the rows at a position, or overwrites them, goes wrong. */
export function replacingText(trace: Trace, position = trace.steps): string | undefined {
  const { added, upserted, correct } = readersAt(trace, position);
  if (added === correct) return undefined;
  const what = ['count', 'sum'].includes(trace.settings.aggregate) ? 'them' : 'their events';
  const latest = 'the latest row of each key and window';
  return `Rows replace each other: adding ${what} up gives ${added}, but the true total is ${correct}. ${upserted === correct ? `Keep ${latest}` : `Keeping ${latest} gives ${upserted}`}.`;
}
