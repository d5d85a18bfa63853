import type { RosterEntry } from '../../protocol/classes';
import { nameWithId, plainLetters } from '../../protocol/names';

const PAGE = 60;
const folded = (text: string) => plainLetters(text).replace(/\p{M}/gu, '');

/** A long list of students: those who match a search, drawn as far as it has been scrolled. */
export class Listing<Row extends RosterEntry> {
  search = $state('');
  #most = $state(PAGE);

  constructor(private readonly all: () => readonly Row[]) {}

  readonly #matching = $derived.by(() => {
    const words = folded(this.search).split(/\s+/).filter(Boolean);
    const matches = (row: Row) => words.every((word) => folded(nameWithId(row)).includes(word));
    return this.all().filter(matches);
  });
  readonly shown = $derived(this.#matching.slice(0, this.#most));
  readonly hidden = $derived(this.#matching.length - this.shown.length);

  showMore = () => void (this.#most += 2 * PAGE);
}
