{% load static %}// With no signal, any page of the site opens the copy that offline.js has kept. Otherwise this does nothing.

const CACHE = "naus-offline";
const PATIENCE_MS = 15000;

async function copyFor(address) {
  const cache = await caches.open(CACHE);
  const copies = (await cache.keys()).filter((each) => each.url.endsWith("/offline/"));
  const own = copies.find((each) => address.startsWith(each.url.slice(0, -"offline/".length)));
  const newest = copies.at(-1);
  return (own ?? newest) && cache.match(own ?? newest, { ignoreVary: true });
}

async function page(request) {
  const reply = fetch(request);
  const tooLate = new Promise((_, giveUp) => setTimeout(giveUp, PATIENCE_MS));
  try {
    return await Promise.race([reply, tooLate]);
  } catch {
    return (await copyFor(request.url)) ?? reply;
  }
}

async function file(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreVary: true });
  return kept ? fetch(request).catch(() => kept) : fetch(request);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("{% get_static_prefix %}")) event.respondWith(file(request));
});
