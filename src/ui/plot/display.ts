import { getContext, setContext } from 'svelte';

/** Whether a card shows its plot or its table. */
export interface Display {
  shown: string | undefined;
}

const KEY = Symbol();

/** Lets whoever hosts a plot's card hold that choice, so that it can be saved and restored. */
export const holdDisplay = (display: Display) => setContext(KEY, display);
export const heldDisplay = () => getContext<Display | undefined>(KEY);
