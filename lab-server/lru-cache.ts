/** Caches the most recently used results. A failure is not cached. */
export function lruCache<Value>(most: number) {
  const known = new Map<string, Promise<Value>>();
  return (key: string, make: () => Promise<Value>) => {
    const value = known.get(key) ?? make();
    if (!known.delete(key)) value.catch(() => known.delete(key));
    known.set(key, value);
    if (known.size > most) known.delete(known.keys().next().value!);
    return value;
  };
}
