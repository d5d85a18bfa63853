import { group } from 'd3-array';
import type { RosterEntry } from '../../src/protocol/classes';
import { plainLetters } from '../../src/protocol/names';
import { givenNameFirst, nameKey } from '../auth/names';
import type { Student } from './students';

export interface Match {
  student: Student;
  /** `name`: the same but for case, accents and spacing. `likeness`: it may be the same, which the instructor decides. */
  by: 'id' | 'name' | 'likeness';
}

/** Where `oe` is written for `ø` or `ö`, `ae` for `ä`, `aa` for `å` and `ue` for `ü`. */
const withoutDigraphs = (text: string) => text.replace(/(?<=[aou])e|(?<=a)a/g, '');

function wordsOf(name: string) {
  const words = plainLetters(givenNameFirst(name)).split(/[\s\p{Pd}]+/u);
  return words.map((word) => withoutDigraphs(nameKey(word))).filter(Boolean);
}

/** From the surest to the loosest: the last two overlook the order of names, and middle names. */
const KEYS: [Match['by'], (name: string) => string][] = [
  ['name', nameKey],
  ['name', (name) => plainLetters(nameKey(name))],
  ['likeness', (name) => wordsOf(name).sort().join(' ')],
  [
    'likeness',
    (name) =>
      wordsOf(name)
        .filter((_, at, all) => at === 0 || at === all.length - 1)
        .join(' '),
  ],
];

const clash = (a: RosterEntry, b: RosterEntry) =>
  (['schoolId', 'canvasId'] as const).some((id) => a[id] && b[id] && a[id] !== b[id]);

/** Finds each entry's student: by id, or else by a name that fits one entry and one student. */
export function matchesOf(entries: RosterEntry[], students: Student[]) {
  const matches = new Map<RosterEntry, Match>();
  const free = new Set(students);
  function pair(entry: RosterEntry, student: Student | undefined, by: Match['by']) {
    if (student && !matches.has(entry) && free.delete(student)) matches.set(entry, { student, by });
  }

  for (const id of ['schoolId', 'canvasId'] as const) {
    const holders = new Map(students.map((student) => [student[id], student]));
    for (const entry of entries) if (entry[id]) pair(entry, holders.get(entry[id]), 'id');
  }
  for (const [by, keyOf] of KEYS) {
    const namesakes = group(free, ({ name }) => keyOf(name));
    const unmatched = entries.filter((entry) => !matches.has(entry));
    for (const [key, [entry, ...others]] of group(unmatched, ({ name }) => keyOf(name))) {
      const fitting = namesakes.get(key)?.filter((student) => !clash(student, entry));
      if (others.length === 0 && fitting?.length === 1) pair(entry, fitting[0], by);
    }
  }
  return matches;
}
