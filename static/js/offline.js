// Keeps a copy of a player's sheet and the last recap, for the worker to show when there is no signal.

const CACHE = "naus-offline";
const SETTLE_MS = 3000;
const SELDOM_MS = 60000;

const page = document.getElementById("page");
const address = `${page.dataset.campaign}offline/`;
const KEPT = `naus-offline-${address}`;
let timer;

async function keep() {
  const state = `${page.dataset.counter} ${new Date().toDateString()}`;
  const cache = await caches.open(CACHE);
  if (localStorage.getItem(KEPT) === state && (await cache.match(address, { ignoreVary: true }))) return;
  const reply = await fetch(address, { headers: { "HX-Request": "true" } });
  if ([401, 403, 404].includes(reply.status)) return cache.delete(address, { ignoreVary: true });
  if (!reply.ok) return;
  const copy = new DOMParser().parseFromString(await reply.clone().text(), "text/html");
  const linked = [...copy.querySelectorAll("link[rel=stylesheet], script[src]")];
  const fonts = performance.getEntriesByType("resource").filter(({ name }) => name.includes(".woff2"));
  await cache.addAll([...new Set([...linked.map((each) => each.href ?? each.src), ...fonts.map(({ name }) => name)])]);
  await cache.put(address, reply);
  localStorage.setItem(KEPT, state);
}

function keepIn(wait) {
  timer ??= setTimeout(() => {
    timer = null;
    keep().catch(() => {});
  }, wait);
}

// A browser has these only over HTTPS.
if ("serviceWorker" in navigator && "caches" in window) {
  navigator.serviceWorker.register("/worker.js").catch(() => {});
  keepIn(SETTLE_MS);
  document.addEventListener("naus:refreshed", () => keepIn(SELDOM_MS));
  document.addEventListener("visibilitychange", () => document.hidden && keep().catch(() => {}));
}
