const lastOf = new Map<string, Promise<unknown>>();

/** Runs one person's jobs one after another, so that nobody's slow answers can occupy every worker. */
export function inTurn<Result>(person: string, job: () => Promise<Result>): Promise<Result> {
  const result = (lastOf.get(person) ?? Promise.resolve()).then(job);
  const done: Promise<unknown> = result
    .catch(() => {})
    .then(() => lastOf.get(person) === done && lastOf.delete(person));
  lastOf.set(person, done);
  return result;
}
