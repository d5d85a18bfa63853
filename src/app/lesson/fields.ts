import type { Component, Snippet } from 'svelte';
import type { Ask, Key, Mark, QuestionName, Submission } from '../../lesson/model';
import type { BlankField } from './surroundings';

/** What `questions/NAME.svelte` is given. It draws the prompt and, under or in it, the place for the answer. */
export interface FieldsProps<Name extends QuestionName = QuestionName> {
  ask: Ask<Name>;
  prompt: Snippet<[BlankField?]>;
  /** Only a form takes an answer. */
  medium: 'form' | 'paper' | 'slide';
  /** On paper or a slide, the key whose answers are to be shown. */
  answers?: Key<Name>;
  /** Which of a goal's checks hold. */
  met?: boolean[];
  /** The id of the prompt. */
  labelledby?: string;
  draft?: Submission<Name>;
  ondraft?: (draft: Submission<Name>) => void;
  mark?: Mark;
  /** Takes no more answers. */
  closed?: boolean;
}

const components = import.meta.glob<Component<FieldsProps>>('./questions/*.svelte', {
  eager: true,
  import: 'default',
});

export const fieldsOf = ({ type }: Ask) =>
  components[`./questions/${type[0].toUpperCase()}${type.slice(1)}.svelte`];
