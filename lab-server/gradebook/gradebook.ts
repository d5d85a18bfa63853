import { sum } from 'd3-array';
import type { Course } from '../../src/lesson/compile/course';
import type { Gradebook } from '../../src/protocol/coursework';
import { assignmentIn, assignmentsOf, lessonsIn } from '../assignments/assignments';
import { overall, rounded } from '../assignments/rules';
import { diagnosisOf } from '../assignments/work';
import { studentsOf } from '../classes/students';
import type { Storage } from '../storage/transact';
import { marksOn, type Believers, type Marks } from './marks';

export const worthOf = ({ items }: Marks) => rounded(sum(items, ({ points }) => points));

/** One assignment's marks, or those of every assignment that is not a draft. */
export async function marksIn(db: Storage, classId: string, assignmentId?: string, believers?: Believers) {
  const assignments = assignmentId
    ? [await assignmentIn(db, classId, assignmentId)]
    : await assignmentsOf(db, classId).where('published', '=', 1).execute();
  return Promise.all(assignments.map((assignment) => marksOn(db, assignment, believers)));
}

export async function gradebookOf(
  db: Storage,
  course: Course,
  classId: string,
  assignmentId?: string,
): Promise<Gradebook> {
  const believers: Believers = new Map();
  const all = await marksIn(db, classId, assignmentId, believers);
  const only = assignmentId ? all[0] : undefined;
  const lessons = only ? lessonsIn(only.assignment, course) : [];
  const students = await studentsOf(db, classId)
    .leftJoin('progress', 'studentId', 'id')
    .select(['id', 'name', 'schoolId', 'canvasId', 'joinedMs', 'stepsDone'])
    .execute();

  return {
    columns:
      only?.items.map(({ id, title, points }) => ({ id, title, points })) ??
      all.map((marks) => ({
        id: marks.assignment.id,
        title: marks.assignment.title,
        points: worthOf(marks),
      })),
    lessons,
    rows: students.map(({ joinedMs, stepsDone, ...student }) => {
      const cells =
        only?.standingsOf(student.id) ?? all.map((marks) => overall(marks.standingsOf(student.id)));
      const shares = JSON.parse(stepsDone ?? '{}');
      return {
        ...student,
        joined: joinedMs !== null,
        cells,
        lessons: lessons.map(({ id }) => shares[id] ?? 0),
        total: overall(cells).points,
        extensionMs: only?.extensions.get(student.id),
      };
    }),
    beliefs: [...believers]
      .flatMap(([belief, { size }]) => {
        const diagnosis = diagnosisOf(course.names, belief);
        return diagnosis ? [{ ...diagnosis, students: size }] : [];
      })
      .sort((a, b) => b.students - a.students),
  };
}
