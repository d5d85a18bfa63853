import { csvOf } from '../../src/core/csv';
import type { Standing } from '../../src/protocol/assignments';
import { isKnownTo, type Shape } from '../../src/protocol/mark-files';
import { overall } from '../assignments/rules';
import type { Student } from '../classes/students';
import { worthOf } from './gradebook';
import type { Marks } from './marks';

/** Without it, Excel misreads names that are not plain ASCII. */
const BYTE_ORDER_MARK = '\ufeff';

/** Empty where there is no mark yet, which is not the same as 0. */
const cell = ({ state, points }: Standing) =>
  state === 'untried' || (state === 'waiting' && !points) ? '' : points;

function table(students: Student[], all: Marks[]) {
  const headings = all.flatMap((marks) => [
    ...marks.items.map(({ title, points }) => `${marks.assignment.title}: ${title} (${points})`),
    `${marks.assignment.title}: total (${worthOf(marks)})`,
  ]);
  const rows = students.map(({ id, name, schoolId }) => {
    const standings = all.map((marks) => marks.standingsOf(id));
    const cells = standings.flatMap((each) => [...each, overall(each)]).map(cell);
    return [name, schoolId, ...cells, overall(standings.flat()).points];
  });
  return BYTE_ORDER_MARK + csvOf(['Name', 'Student ID', ...headings, 'Total'], rows);
}

export function marksCsv(shape: Shape, students: Student[], every: Marks[]) {
  const all = every.filter(({ items }) => items.length > 0);
  if (shape === 'table') return table(students, all);
  const known = students.filter((student) => isKnownTo(shape, student));
  const titles = all.map(({ assignment }) => assignment.title);
  const totals = (id: string) => all.map((marks) => cell(overall(marks.standingsOf(id))));
  if (shape === 'moodle') {
    return csvOf(
      ['ID number', 'Full name', ...titles],
      known.map(({ id, name, schoolId }) => [schoolId, name, ...totals(id)]),
    );
  }
  return csvOf(
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', ...titles],
    [
      ['Points Possible', '', '', '', '', ...all.map(worthOf)],
      ...known.map(({ id, name, canvasId, schoolId }) => [name, canvasId, schoolId, '', '', ...totals(id)]),
    ],
  );
}
