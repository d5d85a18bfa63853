import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mergeProgress, stamped } from './merge-progress';
import { savedProgress } from './progress';

const blank = { step: 'one', done: [], finished: false, visitedMs: 0, texts: {}, cells: {} };
const cell = (code, language = 'typescript') => ({ cells: { count: { language, code } } });
const saved = (lesson) => ({ version: 1, lessons: { a: { ...blank, ...lesson } }, review: {} });
const merged = (here, there) => savedProgress.parse(mergeProgress(saved(here), saved(there))).lessons.a;

it('keeps the code and the place when a browser that only opened the cell is merged in', () => {
  const worked = { step: 'three', done: ['one', 'two'], visitedMs: 1, ...cell({ typescript: 'mine' }) };
  const opened = { visitedMs: 2, ...cell({}, 'python') };
  for (const lesson of [merged(worked, opened), merged(opened, worked)])
    expect([lesson.step, lesson.cells.count.code]).toEqual(['three', { typescript: 'mine' }]);
});

it('lets the later edit stand, not the later visit, and keeps the other beside it', () => {
  const old = stamped(blank, { ...blank, ...cell({ typescript: 'old' }) }, 1);
  const edited = stamped(old, { ...old, ...cell({ typescript: 'new' }) }, 2);
  const visited = stamped(old, old, 3);
  expect(merged(visited, edited)).toMatchObject({
    ...cell({ typescript: 'new' }),
    replaced: { count: ['old'] },
  });
});

it('loses no text or code, however many browsers are merged', () => {
  const writing = fc.option(fc.stringMatching(/^[A-F]{0,3}$/), { nil: undefined });
  const side = fc.tuple(writing, writing, writing, fc.nat(3), fc.nat(3));
  fc.assert(
    fc.property(fc.array(side, { minLength: 2, maxLength: 4 }), (sides) => {
      const all = sides
        .map(([typescript, python, text = '', visitedMs, count]) => ({
          ...cell({ typescript, python }),
          texts: { count: text },
          visitedMs,
          editedMs: { count },
        }))
        .reduce((here, there) => merged(here, there));
      for (const written of sides.flatMap((one) => one.slice(0, 3)))
        expect(JSON.stringify(all)).toContain(written ?? '');
    }),
  );
});
