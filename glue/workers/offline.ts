// The service worker. It keeps one whole release, so that the files of two are never mixed.

declare const self: ServiceWorkerGlobalScope;
/** The files of the release, separated by spaces, and their digest. scripts/assets.sh fills them in. */
declare const FILES: string;
declare const RELEASE: string;

// Several copies of the site may share a host, and with it their caches.
const PREFIX = `vplan ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function keepRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.split(" ").map((file) => new Request(file, { cache: "no-cache" })));
  const texts = (await (await cache.match("texts.json"))?.json()) as Record<string, string>;
  await Promise.all(Object.entries(texts).map(([path, text]) => cache.put(path, new Response(text))));
}

async function dropOtherReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true });
  if (kept) return kept;
  // Clang is no part of a release, but keeps a copy of itself.
  const response = await fetch(request).catch(async () => (await caches.match(url)) ?? Response.error());
  if (response.ok && /\/(on-demand\/build-|courses\/|course\.html$)/.test(url.pathname)) void keep(url, response.clone());
  return response;
}

/** What is fetched on demand joins the release, if there is room. */
async function keep(url: URL, response: Response): Promise<void> {
  await (await caches.open(CACHE)).put(url, response).catch(() => undefined);
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
// The page sends this when the user takes the new release.
self.addEventListener("message", (event) => event.waitUntil(self.skipWaiting()));

export {};
