import { sql } from 'kysely';
import type { Standing } from '../../src/protocol/assignments';
import { itemsOf } from '../assignments/assignments';
import { standingOf, termsOf } from '../assignments/rules';
import type { Assignment, Item, Score } from '../assignments/tables';
import type { Storage } from '../storage/transact';

/** The ids of the students who have shown each belief. */
export type Believers = Map<string, Set<string>>;

export interface Marks {
  assignment: Assignment;
  items: Item[];
  extensions: Map<string, number>;
  /** By item. */
  standingsOf(studentId: string): Standing[];
}

/** Rows come as one JSON array, since each row from libsql costs more than reading it does. */
async function scoresOn(db: Storage, itemId: string, believers: Believers) {
  const { rows } = await sql<{ json: string }>`
    select json_group_array(json_array(studentId, atMs, score, belief)) as json from (
      select studentId, atMs, score, belief from attempts where itemId = ${itemId} order by studentId, atMs
    )`.execute(db);
  const scores = new Map<string, Score[]>();
  for (const [studentId, atMs, score, belief] of JSON.parse(rows[0].json)) {
    if (!scores.has(studentId)) scores.set(studentId, []);
    scores.get(studentId)!.push({ atMs, score });
    if (belief && score !== 1)
      believers.set(belief, (believers.get(belief) ?? new Set<string>()).add(studentId));
  }
  return scores;
}

/** Every student's marks on one assignment. The wrong beliefs that its answers show are added to `believers`. */
export async function marksOn(
  db: Storage,
  assignment: Assignment,
  believers: Believers = new Map(),
): Promise<Marks> {
  const items = await itemsOf(db, assignment.id);
  const extended = await db
    .selectFrom('extensions')
    .selectAll()
    .where('assignmentId', '=', assignment.id)
    .execute();
  const extensions = new Map(extended.map(({ studentId, dueMs }) => [studentId, dueMs]));
  const columns = await Promise.all(
    items.map(async ({ id, points }) => {
      const reviews = await db
        .selectFrom('reviews')
        .select(['studentId', 'points'])
        .where('itemId', '=', id)
        .execute();
      const given = new Map(reviews.map((review) => [review.studentId, review.points]));
      return { points, given, scores: await scoresOn(db, id, believers) };
    }),
  );
  return {
    assignment,
    items,
    extensions,
    standingsOf(studentId) {
      const terms = termsOf(assignment, extensions.get(studentId));
      return columns.map(({ points, given, scores }) =>
        standingOf(terms, points, scores.get(studentId) ?? [], given.get(studentId)),
      );
    },
  };
}
