/** Fetches ahead what will soon be wanted, once the page has nothing better to do. Whoever needs it reports a failure. */
export function whenIdle(fetchAhead: () => Promise<unknown> | undefined) {
  const start = () => void fetchAhead()?.catch(() => undefined);
  if ('requestIdleCallback' in globalThis) requestIdleCallback(start, { timeout: 1000 });
  else setTimeout(start, 200);
}
