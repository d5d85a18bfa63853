import type { Scene } from './scene.svelte';

export interface FieldsProps {
  scene: Scene;
  /** The place of the source, projection or step in its list. */
  index: number;
  shows: (field: string) => boolean;
}

/** A closed vocabulary as a control's options. The words are the contract's own, so they are not translated. */
export const optionsOf = <Word extends string>(words: readonly Word[]) =>
  Object.fromEntries<string>(words.map((word) => [word, word])) as Record<Word, string>;
