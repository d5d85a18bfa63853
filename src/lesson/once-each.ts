/** Remembers what each of an author's texts was read as, since every student's variant reads the same ones. */
export function onceEach<Rest extends unknown[], Read>(read: (text: string, ...rest: Rest) => Read) {
  const known = new Map<string, Read>();
  return (text: string, ...rest: Rest): Read => {
    if (!known.has(text)) known.set(text, read(text, ...rest));
    return known.get(text)!;
  };
}
