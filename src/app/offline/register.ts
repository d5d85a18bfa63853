/** Long enough for the first page to have all that it needs before the rest of the site is fetched. */
const HEAD_START_MS = 3000;

/** Only the static build works offline: with a lab server, the log is on the other side of the network. */
export function keepForOffline() {
  const standalone = import.meta.env.PROD && !document.querySelector('meta[name="tidemark-server"]');
  // A lab embedded in someone else's page has no use for the whole course.
  if (!standalone || self !== top) return;
  addEventListener('load', () =>
    setTimeout(
      () => navigator.serviceWorker?.register('service-worker.js').catch(console.warn),
      HEAD_START_MS,
    ),
  );
}
