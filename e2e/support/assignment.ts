import { localText } from '../../lab-server/assignments/local-time';
import { studentExerciseOf } from '../../lab-server/assignments/sheet';
import { variantOf } from '../../lab-server/assignments/variants';
import { solutionOf } from '../../src/lesson/compile/rehearse';
import { firstInstructor, newClass } from './classroom';

export const DAY = 86_400_000;
export const inDays = (days) => localText(Date.now() + days * DAY, 'Europe/Oslo');
export const fill = (value) => ({ type: 'fill', values: [String(value)] });

let tries = 0;

/** A new class with one assignment, whose students know their own answers. */
export async function assignOn(server, exercises, rules = {}) {
  const grace = await firstInstructor(server);
  const streams = await newClass(grace);
  const settings = {
    title: 'Week 1',
    due: inDays(1),
    exercises: exercises.map((id) => ({ id, points: 2 })),
    ...rules,
  };
  const { id } = await grace.post(`${streams.path}/assignments`, settings);
  const gradebook = () => grace.get(`${streams.path}/gradebook?assignment=${id}`);
  const items = (await gradebook()).columns.map((column) => column.id);

  async function join(name) {
    const student = await streams.join(name);
    const path = (at) => `api/student/exercises/${items[at]}`;
    const variant = async (at = 0, round = 0) => {
      const { storage } = server.context;
      return variantOf(
        storage,
        await studentExerciseOf(storage, { id: student.id, classId: streams.id }, items[at]),
        round,
      );
    };
    return Object.assign(student, {
      variant,
      right: async (at = 0, round = 0) => solutionOf(await variant(at, round)),
      open: (at = 0) => student.get(path(at)),
      answer: (answer, { at = 0, ...rest } = {}) =>
        student.post(path(at), { id: `attempt-${++tries}`, answer, ...rest }),
      review: (at = 0) => `${streams.path}/students/${student.id}/exercises/${items[at]}`,
    });
  }
  return { streams, settings, path: `${streams.path}/assignments/${id}`, gradebook, join };
}
