/** Gives a function that runs the jobs of one key one after another, and those of different keys at once. */
export function keyedMutex() {
  const lastOf = new Map<string, Promise<unknown>>();
  return <Result>(key: string, job: () => Promise<Result>): Promise<Result> => {
    const result = (lastOf.get(key) ?? Promise.resolve()).then(job);
    const done: Promise<unknown> = result
      .catch(() => {})
      .then(() => lastOf.get(key) === done && lastOf.delete(key));
    lastOf.set(key, done);
    return result;
  };
}
