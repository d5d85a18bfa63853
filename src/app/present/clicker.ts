import type { Playhead } from '../../ui/transport/playhead.svelte';

/** A longer run is played, where a shorter one is stepped. */
const MOST_STEPPED = 40;

/** What a clicker drives. */
export interface Clickable {
  next(): void;
  back(): void;
}

const isStepped = ({ length }: Playhead) => length <= MOST_STEPPED;

/** Moves the lab's run on. False once it has nowhere left to go. */
export function runOn(playhead: Playhead | undefined): boolean {
  if (!playhead || playhead.position >= playhead.limit) return false;
  if (playhead.playing) playhead.seek(playhead.limit);
  else if (isStepped(playhead)) playhead.step(1);
  else playhead.toggle();
  return true;
}

/** Takes the run back towards a position. False once it is there. */
export function runBack(playhead: Playhead | undefined, to: number): boolean {
  if (!playhead || playhead.position <= to) return false;
  playhead.seek(isStepped(playhead) ? playhead.position - 1 : to);
  return true;
}

/** Brings the part of a tall lab that is out of sight into view. False if there is no such part to speak of. */
export function scrollLab(to: 'down' | 'top'): boolean {
  const box = document.querySelector('[data-scrolls]');
  if (!box) return false;
  const hidden = to === 'top' ? box.scrollTop : box.scrollHeight - box.clientHeight - box.scrollTop;
  const worthAPress = hidden > 0.15 * box.clientHeight;
  if (to === 'top') box.scrollTo(0, 0);
  else if (worthAPress) box.scrollBy(0, 0.85 * box.clientHeight);
  return worthAPress;
}

const TYPING = 'input:not([type=range], [type=radio], [type=checkbox]), textarea, .monaco-editor';
const TAKES_ARROWS = `${TYPING}, input:not([type=checkbox]), select, [role=listbox], [role=slider]`;
const TAKES_SPACE = `${TYPING}, input:not([type=range]), select, button, summary`;

/** The key, unless what has the focus needs it. Clickers send Page Down and Page Up, or the arrows. */
export function keyOf({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) {
  if (ctrlKey || metaKey || altKey) return '';
  if (key === 'PageDown' || key === 'PageUp') return key === 'PageDown' ? 'next' : 'back';
  const inside = (selector: string) => (target as Element).closest(selector);
  if (key === ' ') return inside(TAKES_SPACE) ? '' : 'next';
  if (!key.startsWith('Arrow')) return inside(`${TYPING}, select`) ? '' : key.toLowerCase();
  if (inside(`${TAKES_ARROWS}, dialog`)) return '';
  return key === 'ArrowRight' || key === 'ArrowDown' ? 'next' : 'back';
}

/** A control that was used with the mouse lets go of the focus, or it would take the clicker's arrows. */
export function releaseFocus() {
  setTimeout(() => {
    const focused = document.activeElement as HTMLElement | null;
    if (!focused?.closest(`${TYPING}, select, dialog`)) focused?.blur();
  });
}
