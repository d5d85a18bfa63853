// Keeps the static site working with no network. scripts/offline.ts puts the build's lists in front of this text.
/* global VERSION, AHEAD, ON_USE */

const SCOPE = self.registration.scope;
const FAMILY = `tidemark ${SCOPE} `;
const CACHE = FAMILY + VERSION;
const PATIENCE_MS = 3000;
const DOWNLOADS_AT_ONCE = 4;

/** Its name holds a hash of its content, so any copy of it is the right one. */
const isFixed = (path) => path.startsWith('assets/');
const kept = (path, cacheName) => caches.match(SCOPE + path, { cacheName, ignoreVary: true });

async function keep(path, response) {
  if (response?.status !== 200) throw new Error(`${path} could not be fetched.`);
  // A copy, since a page cannot be answered with a response that was redirected.
  await (await caches.open(CACHE)).put(SCOPE + path, new Response(response.body, response));
}

async function install() {
  const waiting = [...AHEAD];
  async function download() {
    for (let path; (path = waiting.shift());) {
      const old = isFixed(path) && (await kept(path));
      await keep(path, old || (await fetch(SCOPE + path, { cache: isFixed(path) ? 'default' : 'no-cache' })));
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  // What was used under the release before, or before this worker began, is kept without a download.
  const used = async (path) =>
    (await kept(path)) ?? fetch(SCOPE + path, { cache: 'only-if-cached', mode: 'same-origin' });
  await Promise.allSettled(ON_USE.map(async (path) => keep(path, await used(path))));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Every page is the same page, but for the way back to the site's root. */
async function anyPage() {
  const html = await (await kept('index.html', CACHE))?.text();
  const headers = { 'content-type': 'text/html; charset=utf-8' };
  return html && new Response(html.replace('<base href="./"', `<base href="${SCOPE}"`), { headers });
}

async function keptFirst(event, path) {
  const copy = await kept(path, CACHE);
  if (copy) return copy;
  const response = await fetch(event.request);
  event.waitUntil(keep(path, response.clone()).catch(() => {}));
  return response;
}

/** Online, a new release shows at once. What is kept is one whole release, and is never patched. */
async function networkFirst(request, fallback) {
  const fresh = fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => {}), slow]);
  return response && response.status < 500 ? response : ((await fallback()) ?? fresh);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(SCOPE)) return;
  const [path] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (AHEAD.includes(path) || ON_USE.includes(path)) {
    event.respondWith(
      isFixed(path) ? keptFirst(event, path) : networkFirst(request, () => kept(path, CACHE)),
    );
  } else if (request.mode === 'navigate') event.respondWith(networkFirst(request, anyPage));
});
