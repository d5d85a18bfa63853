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
