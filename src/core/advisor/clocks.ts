import type { Imported } from '../import/collector';
import type { Finding } from '../kind';
import { instant, spoken } from '../time';
import { farAhead } from '../windows/bad-clocks';
import { counted } from '../words';

/** When more than this share is ahead, it is the reading of the file that is off, not a few clocks. */
const MOST_SET_ASIDE = 0.25;

function without(data: Imported, left: Uint8Array): Imported {
  const kept = (_: unknown, step: number) => !left[step];
  const { timeMs, key, keys, partition, arrivalMs, value, labels } = data.events;
  return {
    ...data,
    lines: data.lines.filter(kept),
    events: {
      timeMs: timeMs.filter(kept),
      key: key.filter(kept),
      keys,
      partition: partition?.filter(kept),
      arrivalMs: arrivalMs?.filter(kept),
      value: value?.filter(kept),
      labels: labels?.filter(kept),
    },
  };
}

/** One event from next year would make the advice "wait a year", so such events are set aside and reported. */
export function checkClocks(data: Imported, sizeMs: number): { sound: Imported; findings: Finding[] } {
  const { events, lines, reading } = data;
  const findings: Finding[] = [];
  if (reading.mixedUnits) {
    findings.push({
      fault: 'mixed-units',
      title: 'Producers disagree on the unit of time',
      evidence: `${reading.mixedUnits} Each is read here in its own unit; an engine takes one unit for all, which throws the others decades off.`,
      fix: 'Agree on one unit, and convert before the timestamp is assigned.',
    });
  }
  const [first] = farAhead(events, sizeMs);
  if (!first) return { sound: data, findings };

  const ahead = new Uint8Array(lines.length);
  let count = 0;
  for (const { step } of farAhead(events, sizeMs)) count += ahead[step] = 1;
  const isFew = count <= MOST_SET_ASIDE * lines.length;
  findings.push({
    fault: 'clock-ahead',
    title: isFew ? 'A clock is far ahead' : 'Many event times lie in the future',
    evidence: `Line ${lines[first.step]} is at ${instant(events.timeMs[first.step])}, ${spoken(first.byMs)} ahead of ${first.of} (${counted(count, 'such event')} in all). The watermark follows the newest time and never goes back.`,
    fix: isFew
      ? 'Check each time against its arrival before it reaches the watermark, and set aside what fails. The delays and the wait here are measured that way.'
      : 'Check the time zone, and which field is the event time.',
  });
  return { sound: isFew ? without(data, ahead) : data, findings };
}
