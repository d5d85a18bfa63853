import { range, rollups } from 'd3-array';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { assignOn } from '../../e2e/support/assignment';
import { firstInstructor } from '../../e2e/support/classroom';
import { startInProcess } from '../../e2e/support/in-process';
import { exercisesOf } from '../../src/lesson/compile/publish';
import { variant } from '../../src/lesson/exercise';
import { libraryOf } from '../lessons/library';

let server;
beforeAll(async () => void (server = await startInProcess()));
afterAll(() => server.stop());

const choice = (option) => ({ type: 'choice', option });

/** Every answer that differs from the right one in one option. */
function wrongOptions(ask, right) {
  if (ask.type === 'choice') return ask.options.flatMap((_, at) => (at === right.option ? [] : choice(at)));
  return (ask.blanks ?? []).flatMap(({ options = [] }, at) =>
    options
      .filter((option) => option !== right.values[at])
      .map((option) => ({ ...right, values: right.values.with(at, option) })),
  );
}

it('gives full marks for no exercise of the course to a student who tries a wrong option first', async () => {
  const withOptions = [];
  for (const exercise of exercisesOf(libraryOf(server.context).course)) {
    if (!['choice', 'fill'].includes(exercise.type)) continue;
    const { ask } = (await variant(exercise, 0)).shown;
    if (ask.options || ask.blanks.some(({ options }) => options)) withOptions.push(exercise.id);
  }
  expect(withOptions).toEqual(expect.arrayContaining(['longer-queue/more-places', 'joins/slower-side']));
  const { join } = await assignOn(server, withOptions);
  const [knower, guesser] = await Promise.all(['Ada', 'Bo'].map(join));
  for (const [at, id] of withOptions.entries()) {
    expect((await knower.answer(await knower.right(at), { at })).standing.points, id).toBe(2);
    const right = await guesser.right(at);
    await guesser.answer(wrongOptions((await guesser.open(at)).shown.ask, right)[0], { at });
    const { standing } = await guesser.answer(right, { at });
    expect(standing.state, id).toBe('right');
    expect(standing.points, id).toBeLessThan(2);
  }
});

it('hides no short list of options behind a typed answer, and has no answer that is the same for everyone', async () => {
  const guessable = [];
  for (const exercise of exercisesOf(libraryOf(server.context).course)) {
    if (!['choice', 'fill'].includes(exercise.type)) continue;
    const drawn = await Promise.all(range(40).map((seed) => variant(exercise, seed)));
    const answers = drawn.map(
      ({ shown: { ask }, key }) => key.answers?.map(({ value }) => value) ?? [ask.options[key.option]],
    );
    // Full marks allow a guesser three tries at a typed blank, and one at options.
    const guesses = (drawn[0].shown.ask.blanks ?? [{ options: true }]).map(({ options }, at) =>
      rollups(
        answers,
        (same) => same.length,
        (answer) => answer[at],
      )
        .sort((a, b) => b[1] - a[1])
        .slice(0, options ? 1 : 3)
        .map(([value]) => value),
    );
    const guessed = answers.filter((answer) => answer.every((value, at) => guesses[at].includes(value)));
    if (guessed.length > 0.75 * drawn.length)
      guessable.push(`${exercise.id}: ${guessed.length} of ${drawn.length}`);
  }
  expect(guessable).toEqual([]);
});

it('pays all, half and nothing for the first, second and last of three options, and says so beforehand', async () => {
  const { join, gradebook } = await assignOn(server, ['budget-chain/who-runs-out'], { attempts: 5 });
  const promised = [];
  for (const [name, tried] of Object.entries({ Ada: [], Bo: [0], Cy: [0, 0], Di: [0, 1] })) {
    const student = await join(name);
    const wrong = wrongOptions((await student.open()).shown.ask, await student.right());
    for (const at of tried) await student.answer(wrong[at]);
    promised.push((await student.open()).shareLeft);
    await student.answer(await student.right());
  }
  expect(promised).toEqual([1, 0.5, 0.5, 0]);
  expect((await gradebook()).rows.map(({ total }) => total)).toEqual([2, 1, 1, 0]);
});

it('takes nothing off a typed blank, and only its own share off a blank with options', async () => {
  const { join } = await assignOn(server, ['joins/slower-side']);
  const points = async (name, spoil) => {
    const student = await join(name);
    const right = await student.right();
    await student.answer({ ...right, values: spoil(right.values) });
    return (await student.answer(right)).standing.points;
  };
  expect(await points('Ada', ([, pair]) => ['-1', pair])).toBe(2);
  expect(await points('Bo', ([watermark, pair]) => [watermark, pair === 'out' ? 'waiting' : 'out'])).toBe(1);
});

it('is previewed under the same rule', async () => {
  const exercise = 'budget-chain/who-runs-out';
  const { streams, settings } = await assignOn(server, [exercise], { attempts: 1, solutions: 'finished' });
  const grace = await firstInstructor(server);
  const preview = (answers, attempts) =>
    grace.post(`${streams.path}/preview`, {
      settings: { ...settings, attempts },
      exercise,
      seed: 7,
      answers,
    });
  const { shown, solution } = await preview([choice(0)], 1);
  const right = shown.ask.options.indexOf(solution.answer);
  expect((await preview([choice((right + 1) % 3), choice(right)], 3)).standing.points).toBe(1);
});
