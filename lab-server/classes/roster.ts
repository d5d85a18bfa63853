import { group } from 'd3-array';
import type { RosterEntry, RosterPlan } from '../../src/protocol/classes';
import { nameKey } from '../accounts/names';
import type { Storage } from '../storage/transact';
import { checkClassSize, newStudent, studentsOf, type Student } from './students';

const ROWS_AT_ONCE = 500;

const clash = (a: RosterEntry, b: RosterEntry) =>
  (['schoolId', 'canvasId'] as const).some((id) => a[id] && b[id] && a[id] !== b[id]);

/** Finds each entry's student: by id, or else by a name that leaves no doubt. */
function matcher(students: Student[], entries: RosterEntry[]) {
  const [bySchool, byCanvas, byName] = (['schoolId', 'canvasId', 'nameKey'] as const).map((field) =>
    group(
      students.filter((student) => student[field]),
      (student) => student[field],
    ),
  );
  const byId = ({ schoolId, canvasId }: RosterEntry) =>
    (bySchool.get(schoolId) ?? byCanvas.get(canvasId))?.[0];
  const taken = new Set(entries.map(byId));
  const listed = group(entries, ({ name }) => nameKey(name));
  return (entry: RosterEntry) => {
    const key = nameKey(entry.name);
    const namesakes = (byName.get(key) ?? []).filter((one) => !taken.has(one) && !clash(one, entry));
    return (
      byId(entry) ?? (namesakes.length === 1 && listed.get(key)?.length === 1 ? namesakes[0] : undefined)
    );
  };
}

/** Adds and updates students. Nobody is removed, and no personal code changes. */
export async function importRoster(db: Storage, classId: string, entries: RosterEntry[], isPreview: boolean) {
  const students = await studentsOf(db, classId).selectAll().execute();
  const studentFor = matcher(students, entries);
  const plan: RosterPlan['students'] = [];
  const added = [];
  for (const entry of entries) {
    const had = studentFor(entry);
    if (!had) {
      added.push(newStudent(classId, entry));
      plan.push({ ...entry, change: 'added' });
      continue;
    }
    const next = {
      name: entry.name,
      schoolId: entry.schoolId || had.schoolId,
      canvasId: entry.canvasId || had.canvasId,
    };
    const isSame = next.name === had.name && next.schoolId === had.schoolId && next.canvasId === had.canvasId;
    const isLinked = had.joinedMs && !(had.schoolId || had.canvasId) && (next.schoolId || next.canvasId);
    plan.push({ ...next, change: isSame ? 'same' : isLinked ? 'linked' : 'updated' });
    if (isSame || isPreview) continue;
    await db
      .updateTable('students')
      .set({ ...next, nameKey: nameKey(next.name) })
      .where('id', '=', had.id)
      .execute();
  }
  checkClassSize(students.length + added.length);
  while (!isPreview && added.length > 0)
    await db.insertInto('students').values(added.splice(0, ROWS_AT_ONCE)).execute();
  return plan;
}
