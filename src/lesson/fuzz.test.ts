import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fiveSales } from '../core/windows/scenario/samples';
import { compileCourse } from './compile/course';
import { evaluateIfPossible } from './expression/evaluate';
import { parseExpression } from './expression/parse';

const [lesson, , exercise] = [
  ...readFileSync('docs/writing-lessons.md', 'utf8').matchAll(/```md\n(.*?)```/gs),
].map((found) => found[1]);
const FILES = {
  'course.yaml': readFileSync('lessons/course.yaml', 'utf8'),
  'm/1-x/lesson.md': lesson,
  'm/1-x/sales.json': JSON.stringify(fiveSales, null, 1),
  'm/1-x/exercises/e.md': exercise,
};
const SLIPS = [
  ...'{}[]()"\'=/%#*&!:,.-|\\\n 0',
  '{%',
  '%}',
  '{{',
  '}}',
  '---',
  '## ',
  '```',
  'null',
  '$x',
  '*a',
];

it('compiles a lesson with a slip in it, or names the fault', async () => {
  const slip = fc.string({ unit: fc.constantFrom(...SLIPS), maxLength: 3 });
  const file = fc.constantFrom(...Object.keys(FILES));
  const property = fc.asyncProperty(
    file,
    fc.noBias(fc.nat(1500)),
    fc.nat(12),
    slip,
    async (name, place, cut, typed) => {
      const text = FILES[name];
      const at = place % text.length;
      const { faults } = await compileCourse({
        ...FILES,
        [name]: text.slice(0, at) + typed + text.slice(at + cut),
      });
      expect(faults.filter(({ line, message }) => !(line >= 1 && message))).toEqual([]);
    },
  );
  await fc.assert(property, { numRuns: 100, examples: [['m/1-x/sales.json', 1, 0, '*a,']] });
});

it('gives any expression a value or a message', () => {
  const words = [
    ...'1()[]{},.?:+-*/%<!`"',
    '=>',
    '==',
    '&&',
    'n',
    'list',
    '.map',
    '.length',
    'max',
    'null',
    '...',
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...words) }), (text) => {
    try {
      evaluateIfPossible(parseExpression(text), [{ n: 1, list: [1, 2] }]);
    } catch (error) {
      expect(error.name, error.stack).toBe('InputError');
    }
  });
  fc.assert(property, { numRuns: 3000 });
});
