import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  for (const statement of [
    // A mark that was given before stays as it reads today.
    sql`alter table reviews add outOf real not null default 0`,
    sql`update reviews set outOf = (select points from items where items.id = itemId)`,
    sql`alter table reviews add markerId text references instructors on delete set null`,
    sql`create index reviewsByStudent on reviews (studentId)`,
    // An exercise that is assigned already keeps the rule under which some have answered it.
    sql`alter table items add guessingCosts integer not null default 0`,
    sql`alter table attempts add deduction real not null default 0`,
    sql`drop index scores`,
    sql`create index scores on attempts (itemId, studentId, atMs, score, deduction, belief)`,
  ]) {
    await statement.execute(db);
  }
}
