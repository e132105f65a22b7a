// With no connection, show the last known Play screen and sheet. The network always comes first.
"use strict";
const PAGES = "pages";
const ASSETS = "assets";
const MOST_PAGES = 20;
const MOST_ASSETS = 40;
const SHEET_DELAY_MS = 2000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

async function put(name, most, url, response) {
  const cache = await caches.open(name);
  await cache.put(url, response);
  const keys = await cache.keys();
  await Promise.all(keys.slice(0, -most).map((key) => cache.delete(key)));
}

async function forget(session) {
  const cache = await caches.open(PAGES);
  await Promise.all([session, `${session}/sheet`].map((path) => cache.delete(path, { ignoreVary: true })));
}

async function keep({ session, assets }) {
  for (const url of new Set(assets.map((each) => each.split("#")[0]))) {
    if (!(await caches.match(url, { ignoreVary: true }))) {
      const response = await fetch(url);
      if (response.ok) await put(ASSETS, MOST_ASSETS, url, response);
    }
  }
  for (const path of [session, `${session}/sheet`]) {
    const response = await fetch(path);
    if (response.ok) await put(PAGES, MOST_PAGES, path, response);
  }
}

// A run of changes is fetched once, after the page has had the network to itself.
const waiting = new Set();
self.addEventListener("message", (event) => {
  const { session } = event.data;
  if (waiting.has(session)) return;
  waiting.add(session);
  const delay = new Promise((resolve) => setTimeout(resolve, SHEET_DELAY_MS));
  event.waitUntil(delay.then(() => waiting.delete(session) && keep(event.data)).catch(() => {}));
});

async function navigate(request) {
  const { pathname } = new URL(request.url);
  const session = pathname.match(/^\/s\/[^/]+/)?.[0];
  try {
    const response = await fetch(request);
    if (response.status === 404 && pathname === session) await forget(session);
    if (response.status !== 502 && response.status !== 504) return response;
    return (await lastKnown(pathname, session)) ?? response;
  } catch {
    return (await lastKnown(pathname, session)) ?? Response.error();
  }
}

async function lastKnown(pathname, session) {
  const cache = await caches.open(PAGES);
  const match = (path) => cache.match(path, { ignoreVary: true });
  if (session) return (await match(pathname)) ?? match(`${session}/sheet`);
  const latest = (await cache.keys()).at(-1); // The installed app opens at the home page.
  return latest && match(latest);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  } else if (new URL(request.url).pathname.startsWith("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
