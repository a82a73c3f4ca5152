// Keeps one whole release for offline use.
declare const self: ServiceWorkerGlobalScope;

const home = self.registration.scope;
const PREFIX = `tool-converter:${home}:`;
const CACHE = PREFIX + RELEASE.assets;

async function install(): Promise<void> {
  const page = await fetch(home, { cache: "no-cache" });
  const html = await page.text();
  if (!page.ok || !html.includes(RELEASE.assets)) throw new Error("The host is between two releases.");
  // The page has just loaded these, and their names change with their content. A stale copy fails its hash.
  const requests = (cache: RequestCache) =>
    Object.entries(RELEASE.integrity).map(([path, integrity]) => new Request(path, { cache, integrity }));
  const cache = await caches.open(CACHE);
  await cache.addAll(requests("force-cache")).catch(() => cache.addAll(requests("reload")));
  await cache.put(home, new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } }));
  await self.skipWaiting();
}

/** An open tab of an older release may still need that release to restart its worker. */
async function dropOldReleases(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window" });
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function greet(tab: Client, assets: string): Promise<void> {
  await self.clients.claim();
  if (assets === `${home}${RELEASE.assets}/`) await dropOldReleases();
  if (await caches.match(home, { cacheName: CACHE })) tab.postMessage("tool-converter:offline");
  else await install().then(() => tab.postMessage("tool-converter:offline"));
}

/** The browser keeps compiled code beside its own copy of a file, which makes that copy quicker to start. */
async function fromBrowserCache(address: string): Promise<Response> {
  const response = await fetch(address, { cache: "only-if-cached", mode: "same-origin" });
  if (!response.ok) throw new Error("The browser has no copy.");
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(greet(event.source as Client, event.data)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  const isPage = address === home || address === `${home}index.html`;
  if (request.method !== "GET" || !(isPage || address.startsWith(`${home}assets-`))) return;
  const cacheName = isPage ? CACHE : PREFIX + address.slice(home.length).split("/")[0];
  const kept = async () => (await caches.match(isPage ? home : address, { cacheName })) ?? fetch(request);
  event.respondWith(isPage ? kept() : fromBrowserCache(address).catch(kept));
});

export {};
