import { LECTURE_LIMITS, type Answer } from '../../src/protocol/lecture';
import type { Context } from '../context';
import type { Storage } from '../storage/transact';

declare module '../storage/storage' {
  interface Tables {
    polls: { classId: string; question: string; rounds: number; changedMs: number };
    /** `answer` is JSON. */
    votes: { classId: string; question: string; round: number; till: string; answer: string };
  }
}

/** A question's votes: for each round, the answer of each till. */
export type Rounds = Map<string, Answer>[];

/** Drops the polls of lectures that were cut off too long ago to go on. */
function forgetOldPolls(db: Storage) {
  const recent = db
    .selectFrom('polls')
    .select('classId')
    .where('changedMs', '>', Date.now() - LECTURE_LIMITS.resumeMs);
  return db.deleteFrom('polls').where('classId', 'not in', recent).execute();
}

/** By question, the votes of a lecture that the server's stop cut off. */
export const loadPolls = ({ transact }: Context, classId: string) =>
  transact(async (db) => {
    await forgetOldPolls(db);
    const polls = new Map<string, Rounds>();
    for (const { question, rounds } of await db
      .selectFrom('polls')
      .selectAll()
      .where('classId', '=', classId)
      .execute())
      polls.set(
        question,
        Array.from({ length: rounds }, () => new Map()),
      );
    for (const vote of await db.selectFrom('votes').selectAll().where('classId', '=', classId).execute())
      polls.get(vote.question)![vote.round - 1].set(vote.till, JSON.parse(vote.answer));
    return polls;
  });

/** Stores the round that a poll has reached, and a vote in it if one is given. */
export const savePoll = (
  { transact }: Context,
  classId: string,
  { question, round }: { question: string; round: number },
  vote?: { till: string; answer: Answer },
) =>
  transact(async (db) => {
    const now = { rounds: round, changedMs: Date.now() };
    await db
      .insertInto('polls')
      .values({ classId, question, ...now })
      .onConflict((same) => same.doUpdateSet(now))
      .execute();
    if (!vote) return;
    const row = { classId, question, round, till: vote.till, answer: JSON.stringify(vote.answer) };
    await db.replaceInto('votes').values(row).execute();
  });

export const forgetPolls = ({ transact }: Context, classId: string) =>
  transact((db) => db.deleteFrom('polls').where('classId', '=', classId).execute());
