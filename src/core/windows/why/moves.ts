import { isBusy, isEvent, nameOf, partitionsText, type Move, type Trace } from '../../streaming';
import { counted, listed } from '../../words';

const MOST_NAMES = 2;

export function eventsText({ events }: Trace, steps: readonly number[]): string {
  const names = steps
    .slice(0, steps.length > MOST_NAMES ? 1 : MOST_NAMES)
    .map((step) => nameOf(events, step));
  return listed(steps.length > MOST_NAMES ? [...names, counted(steps.length - 1, 'other')] : names);
}

/** The subject of "… took the watermark to 62 s". */
export function moverText(trace: Trace, move: Move): string {
  const { settings, events } = trace;
  switch (move.type) {
    case 'events': {
      const names = eventsText(trace, move.steps);
      if (isBusy(settings)) return `${names}, from the batch before ${nameOf(events, move.step)},`;
      const laned = settings.partitions > 1 && move.steps.length === 1;
      return laned ? `${names}, in partition ${events.partition?.[move.steps[0]] ?? 0},` : names;
    }
    case 'marker':
      return isEvent(events, move.step) ? `the marker on ${nameOf(events, move.step)}` : 'a marker';
    case 'idle':
      return `${partitionsText(move.partitions)} went idle, which`;
    case 'woke':
      return `${nameOf(events, move.step)} woke partition ${move.partition}, which`;
    case 'tick':
      return 'the periodic reading';
    case 'clock':
      return 'the processing clock';
    case 'end':
      return 'the end of input';
  }
}
