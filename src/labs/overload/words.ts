import type { Moment } from '../../core/overload/moment';
import { clockText } from '../../core/overload/why';

const numbers = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

export const amount = (value: number) => numbers.format(value < 100 ? value : Math.round(value));

export function queueText({ waiting, expired }: Moment): string {
  const length = waiting.length > 0 ? `${amount(waiting.length)} waiting` : 'empty';
  return expired > 0 ? `${length}, ${amount(expired)} expired` : length;
}

export function serverText({ serving, stalled }: Moment, workers: number): string {
  if (stalled) return 'stalled';
  if (workers > 1) return `${amount(serving.length)} of ${amount(workers)}`;
  return serving.length > 0 ? 'busy' : 'idle';
}

/** The picture in a sentence, for screen readers. */
export const momentText = (moment: Moment) =>
  `At ${clockText(moment.atMs)}. Queue: ${queueText(moment)}.${moment.stalled ? ' The server is stalled.' : ''}` +
  `${moment.breakerOpen ? ' The breaker is open.' : ''} ` +
  `So far ${amount(moment.left.answered)} answered in time, ${amount(moment.left.wasted)} answered for nobody ` +
  `and ${amount(moment.left.shed)} shed.`;
