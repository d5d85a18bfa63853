// Writes that the server has not yet answered are kept in localStorage, so that another page can deliver them
// if theirs is closed. Each has a key of its own, since tabs would overwrite one another's list.
import type { PageMessage } from '../protocol/messages';

const PREFIX = 'tidemark.unsent.v1.';
/** Leaves most of the browser's 5 MB to students' answers. */
const MOST_CHARACTERS = 1_000_000;
/** As long as a guest's lab is kept. */
const KEPT_MS = 30 * 86_400_000;

interface Unsent {
  /** Empty if the browser had no lab yet. */
  lab: string;
  atMs: number;
  message: PageMessage;
}

let lastMs = 0;
let characters = 0;

/** Gives the function that lets go of the write, or undefined if the browser would not store it. */
export function keepUnsent(lab: string, message: PageMessage) {
  lastMs = Math.max(Date.now(), lastMs + 1);
  const text = JSON.stringify({ lab, atMs: lastMs, message } satisfies Unsent);
  if (characters + text.length > MOST_CHARACTERS) return undefined;
  try {
    localStorage.setItem(PREFIX + message.id, text);
  } catch {
    return undefined;
  }
  characters += text.length;
  return () => {
    characters -= text.length;
    dropUnsent(message);
  };
}

export const dropUnsent = ({ id }: PageMessage) => localStorage.removeItem(PREFIX + id);

export const isUnsent = ({ id }: PageMessage) => PREFIX + id in localStorage;

/** What any page has left for this lab, oldest first. */
export function unsentFor(lab: string): PageMessage[] {
  try {
    const all = Object.entries(localStorage)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([, text]): Unsent => JSON.parse(text));
    for (const { atMs, message } of all) if (atMs < Date.now() - KEPT_MS) dropUnsent(message);
    return all
      .filter((one) => (one.lab === lab || !one.lab) && isUnsent(one.message))
      .sort((a, b) => a.atMs - b.atMs)
      .map(({ message }) => message);
  } catch {
    return [];
  }
}
