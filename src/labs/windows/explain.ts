import type { Why } from '../../core/why';
import type { Trace } from '../../core/streaming';
import { whyEvent } from '../../core/windows/why/event';
import { whyRow } from '../../core/windows/why/row';
import { whyWindow } from '../../core/windows/why/window';
import type { Focus } from './event-desk.svelte';
import { shortened } from './names';

export function explain(trace: Trace, position: number, { type, index, why }: Focus): Why | undefined {
  if (type === 'record') return why;
  if (type === 'step') return whyEvent(trace, index);
  const { events, windows, rows } = trace;
  const told = type === 'row' ? whyRow(trace, index) : whyWindow(trace, index, position);
  const key = events.keys[windows.key[type === 'row' ? rows.window[index] : index]];
  return events.keys.length > 1 ? { ...told, title: `Key ${shortened(key)}: ${told.title}` } : told;
}
