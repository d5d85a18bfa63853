import type { Reading } from '../import/events/collector';
import { HOW_TO_DECODE } from '../import/fields/payloads';
import type { Finding } from '../kind';
import { quoted } from '../schema';

/** Why no wait can be advised from a file, if none can. */
export function obstacleIn({ undecoded, order, roles }: Reading): Finding | undefined {
  if (undecoded)
    return {
      fault: 'undecoded-payloads',
      title: 'The payloads are not decoded',
      evidence: `They are ${undecoded}, so the event times inside them cannot be read. The records are counted by ${quoted(roles.time)}, which does not show how late the events are.`,
      fix: HOW_TO_DECODE,
    };
  if (order !== 'grouped' && order !== 'shuffled') return undefined;
  const seen =
    order === 'grouped'
      ? `The rows are grouped by ${quoted(roles.key)}`
      : 'Event time does not rise down the file: the rows are shuffled or sorted by something else, or they cover less time than their delays';
  return {
    fault: 'no-arrival-order',
    title: 'The rows are not in arrival order',
    evidence: `${seen}. With no arrival time, nothing shows how late an event came.`,
    fix: 'Export the events with their arrival times or offsets, or in the order in which they came. If a field holds the arrival time, choose it (--arrival).',
  };
}
