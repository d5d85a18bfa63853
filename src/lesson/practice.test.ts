import { expect, it } from 'vitest';
import { readBuiltCourse } from '../../lab-server/lesson-folder';
import { compileCourse } from './compile/course';
import { exercisesOf, publish } from './compile/publish';
import { variant } from './exercise';
import { ownVariants, questionIn } from './practice';

async function exerciseWith(range) {
  const { course, faults } = await compileCourse({
    'm/1-sums/lesson.md':
      '---\nversion: 1\ntitle: Sums\ngoal: Add.\nquestion: Why?\nminutes: 1\n---\n## One\nText.',
    'm/1-sums/exercises/half.md': `---\ntitle: Half\n---\n{% let n="${range}" /%}
{% choice %}
Is {{ n }} even?
{% option "Yes" correct="n % 2 == 0" %}So.{% /option %}
{% option "No" correct="n % 2 == 1" %}So.{% /option %}
{% /choice %}`,
  });
  expect(faults).toEqual([]);
  const published = await publish(course).get('practice/sums/half.json')();
  const draw = await ownVariants(exercisesOf(course)[0]);
  const assigned = await Promise.all(Array.from({ length: 200 }, (_, seed) => draw(seed * 7919)));
  const numbersIn = (variants) =>
    new Set(variants.map(({ shown }) => /Is (\d+)/.exec(JSON.stringify(shown))[1]));
  return { published: numbersIn(published), assigned: numbersIn(assigned) };
}

it('assigns every question but those published for practice, in whatever order their options come', async () => {
  const { published, assigned } = await exerciseWith('int(1, 12)');
  expect([...assigned].filter((number) => published.has(number))).toEqual([]);
  expect(published.size + assigned.size).toBe(12);
});

it('still asks an exercise that has no other question to give', async () => {
  expect((await exerciseWith('int(1, 2)')).assigned.size).toBe(2);
});

// With a hundred questions or more, two neighbours in a class seldom share one.
const marked = exercisesOf(readBuiltCourse('.')).filter(({ type }) => type !== 'write' && type !== 'code');
it.each(marked)('$id has many different questions', async (exercise) => {
  const drawn = await Promise.all(Array.from({ length: 60 }, (_, seed) => variant(exercise, seed)));
  expect(new Set(drawn.map(questionIn)).size).toBeGreaterThanOrEqual(40);
});
