import type { HopJson } from '../../budget/schema';
import { lengthUs, type Call } from './span-tree';

interface Stretch {
  startMs: number;
  endMs: number;
}
type Rounded = Stretch & { call: Call };

const timed = (field: keyof HopJson, ms: number) => ms > 0 && { [field]: `${ms}ms` };

/** A chain counts whole milliseconds. A shorter call takes one from its caller's own work, if there is one to take. */
function rounded(calls: Call[], within: Stretch): Rounded[] {
  const msOf = (us: number) => Math.min(within.endMs, Math.max(within.startMs, Math.round(us / 1000)));
  const all = calls.map((call) => ({ call, startMs: msOf(call.startUs), endMs: msOf(call.endUs) }));
  all.forEach((one, at) => {
    if (one.endMs > one.startMs || lengthUs(one.call) === 0) return;
    if (one.endMs < (all[at + 1]?.startMs ?? within.endMs)) one.endMs++;
    else if (one.startMs > (all[at - 1]?.endMs ?? within.startMs)) one.startMs--;
  });
  return all;
}

/** Calls that overlap are one stage, made at once; stages follow one another. */
function stagesOf(calls: Rounded[]) {
  const stages: (Stretch & { calls: Rounded[] })[] = [];
  for (const call of calls) {
    const last = stages.at(-1);
    if (last && call.startMs < last.endMs) {
      last.calls.push(call);
      last.endMs = Math.max(last.endMs, call.endMs);
    } else stages.push({ ...call, calls: [call] });
  }
  return stages;
}

/** Some calls, in order, as a hop's fields. The time between two of them is their caller's work. */
export function callFields(calls: Call[], within: Stretch = { startMs: 0, endMs: Infinity }) {
  const stages = stagesOf(rounded(calls, within));
  const atOnce = ({ startMs, calls }: (typeof stages)[0]) => ({
    parallel: true,
    calls: calls.map((call) => hopOf(call, call.startMs - startMs)),
  });
  const inTurn = () => ({
    calls: stages.map((stage, at): HopJson => {
      const gapMs = at && stage.startMs - stages[at - 1].endMs;
      if (stage.calls.length === 1) return hopOf(stage.calls[0], gapMs);
      return { name: 'in parallel', ...timed('workBefore', gapMs), ...atOnce(stage) };
    }),
  });
  return {
    startMs: stages[0].startMs,
    endMs: stages.at(-1)!.endMs,
    fields: stages.length === 1 && calls.length > 1 ? atOnce(stages[0]) : inTurn(),
  };
}

function hopOf({ call, startMs, endMs }: Rounded, workBeforeMs: number): HopJson {
  const networkMs = Math.min(Math.floor(call.networkUs / 1000), Math.floor((endMs - startMs) / 2));
  const served = { startMs: startMs + networkMs, endMs: endMs - networkMs };
  const own = { name: call.name, ...timed('workBefore', workBeforeMs), ...timed('network', networkMs) };
  if (call.calls.length === 0) return { ...own, ...timed('work', served.endMs - served.startMs) };
  const calling = callFields(call.calls, served);
  return {
    ...own,
    ...timed('work', calling.startMs - served.startMs),
    ...calling.fields,
    ...timed('workAfter', served.endMs - calling.endMs),
  };
}
