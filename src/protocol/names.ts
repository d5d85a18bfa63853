import type { RosterEntry } from './classes';

/** Latin letters that Unicode does not split into a letter and an accent, as they are typed without their key. */
export const PLAIN_SPELLINGS: Record<string, string> = {
  ...{ ø: 'o', æ: 'ae', œ: 'oe', ß: 'ss', þ: 'th' },
  ...{ ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ı: 'i' },
};

/** In lower case, with Latin letters as any keyboard has them: `Ødegård` gives `odegard`. */
export const plainLetters = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_SPELLINGS[letter] ?? letter);

/** A student's id as an instructor reads it. Empty if there is none. */
export const idText = ({ schoolId, canvasId }: RosterEntry) => schoolId || (canvasId && `Canvas ${canvasId}`);

/** A name that tells namesakes apart: `Wei Li (S102)`. */
export const nameWithId = (student: RosterEntry) =>
  idText(student) ? `${student.name} (${idText(student)})` : student.name;
