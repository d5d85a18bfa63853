import type { Refusal } from './refusal';

/** Hands typed text on as a number, or says that it is none. */
export function acceptNumber(text: string, accept: (value: number) => Refusal): Refusal {
  const digits = text.replace(/%\s*$/, '').trim();
  if (digits && Number.isFinite(Number(digits))) return accept(Number(digits));
  return { path: [], message: digits ? `must be a number, not “${text.slice(0, 40)}”.` : 'cannot be empty.' };
}

/**
 * An attachment for a box that hands over its text on `change`. A press elsewhere may pick another thing for the
 * box to edit before the browser sends that event, so the box is left first.
 */
export function commitBeforePress(box: HTMLInputElement) {
  const leave = ({ target }: Event) => {
    if (target !== box) box.blur();
  };
  const stop = () => document.removeEventListener('pointerdown', leave, true);
  box.addEventListener('input', () => document.addEventListener('pointerdown', leave, true));
  box.addEventListener('blur', stop);
  return stop;
}
