// With no connection, show the last known Play screen. The network always comes first.
"use strict";
const PAGES = "pages";
const ASSETS = "assets";
const MOST_PAGES = 10;
const MOST_ASSETS = 100;
const DELAY_MS = 1000;
const PATIENCE_MS = 4000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isGone = ({ status }) => status === 404 || status === 410;
const ROOT = new URL(self.registration.scope).pathname; // Behind a proxy, more than "/".
const sessionOf = (path) => path.match(/^.*\/s\/[^/]+/)?.[0];

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

async function put(name, most, url, response) {
  const cache = await caches.open(name);
  await cache.put(url, response);
  const keys = await cache.keys();
  await Promise.all(keys.slice(0, -most).map((key) => cache.delete(key)));
}

const gone = new Set(); // So that a fetch under way doesn't put a forgotten session back.

async function forget(session) {
  gone.add(session);
  const cache = await caches.open(PAGES);
  await cache.delete(session, { ignoreVary: true });
}

async function keepFilesOf(html) {
  for (const url of new Set([...html.matchAll(/ (?:src|href|data-deck)="([^"#]+)/g)].map(([, each]) => each))) {
    if (!url.startsWith(`${ROOT}static/`) || (await caches.match(url, { ignoreVary: true }))) continue;
    const response = await fetch(url);
    if (response.ok) await put(ASSETS, MOST_ASSETS, url, response);
  }
}

async function keep(session) {
  const response = await fetch(session);
  if (isGone(response)) return forget(session);
  if (!response.ok) return;
  // A kept page says that it is offline until it has heard from the server.
  const html = (await response.text()).replace('data-link="ok"', 'data-link="lost"');
  await keepFilesOf(html);
  await put(PAGES, MOST_PAGES, session, new Response(html, { headers: response.headers }));
  if (gone.has(session)) return forget(session);
}

// A run of changes is fetched once, after the page has had the network to itself.
const waiting = new Set();
self.addEventListener("message", (event) => {
  const { session } = event.data;
  if (waiting.has(session)) return;
  waiting.add(session);
  event.waitUntil(pause(DELAY_MS).then(() => waiting.delete(session) && keep(session)).catch(() => {}));
});

const kept = (path) => caches.match(path, { cacheName: PAGES, ignoreVary: true });

async function lastKnown(path) {
  if (sessionOf(path)) return kept(sessionOf(path));
  // The installed app opens at the home page.
  const latest = path === ROOT && (await (await caches.open(PAGES)).keys()).at(-1);
  return latest ? kept(latest) : undefined;
}

async function navigate(request, path) {
  try {
    const response = await fetch(request);
    if (isGone(response) && (await kept(path))) await forget(sessionOf(path));
    if (response.status !== 502 && response.status !== 504) return response;
    return (await lastKnown(path)) ?? response;
  } catch {
    return (await lastKnown(path)) ?? Response.error();
  }
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isPlay = pathname === sessionOf(pathname);
  if (request.method !== "GET") {
    if (pathname === `${sessionOf(pathname)}/delete`) event.waitUntil(forget(sessionOf(pathname)));
  } else if (request.mode === "navigate") {
    // Weak wifi neither answers nor fails.
    const answer = navigate(request, pathname);
    const overdue = pause(PATIENCE_MS).then(async () => (isPlay || pathname === ROOT ? await lastKnown(pathname) : null) ?? answer);
    event.respondWith(Promise.race([answer, overdue]));
  } else if (pathname.startsWith(`${ROOT}static/`)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((asset) => asset ?? fetch(request)));
  }
});
