/** Works a value out once for each object, and lets it go with that object. */
export function once<Owner extends object, Value>(work: (owner: Owner) => Value) {
  const known = new WeakMap<Owner, Value>();
  return (owner: Owner): Value => {
    if (!known.has(owner)) known.set(owner, work(owner));
    return known.get(owner)!;
  };
}

/** Keeps the latest value for each object, for as long as the settings that it came from stay equal. */
export function latest<Value>() {
  const known = new WeakMap<object, [string, Value]>();
  return (owner: object, settings: unknown, work: () => Value): Value => {
    const text = JSON.stringify(settings);
    if (known.get(owner)?.[0] !== text) known.set(owner, [text, work()]);
    return known.get(owner)![1];
  };
}

type Run<Value> = Generator<number, Value, void>;

/** As `latest`, for work that yields. Work that one caller gave up is carried on by the next. */
export function latestRun<Value>() {
  const cached = latest<{ run: Run<Value>; step?: IteratorResult<number, Value> }>();
  return function* (owner: object, settings: unknown, start: () => Run<Value>): Run<Value> {
    const work = cached(owner, settings, () => ({ run: start() }));
    while (!work.step?.done) {
      try {
        work.step = work.run.next();
      } catch (error) {
        work.run = start();
        throw error;
      }
      if (!work.step.done) yield work.step.value;
    }
    return work.step.value;
  };
}
