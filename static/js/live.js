// Keeps the page current. The server says only "your counter is now N"; the page then fetches itself and morphs.

const POLL_MS = 3000;
const SILENCE_MS = 20000; // the stream repeats itself every 15 s

const page = document.getElementById("page");
const campaign = page.dataset.campaign;
// Idiomorph moves nodes with this if it is there, and Chromium's page can crash when it does. The old way serves.
delete Element.prototype.moveBefore;

let stream = null;
let heardAt = 0;
let wanted = 0;
let fetching = false;
let owed = false;

function show(state) {
  for (const banner of document.querySelectorAll("#line [data-when]")) banner.hidden = banner.dataset.when !== state;
}

function failed(status) {
  show({ 401: "signed-out", 403: "gone", 404: "gone" }[status] ?? "offline");
}

function ask(url, headers = {}) {
  return fetch(url, { headers: { "HX-Request": "true", ...headers }, signal: AbortSignal.timeout(10000) });
}

// What someone has typed is theirs until it is sent, and so are the key and the version that go with it.
const THEIRS = "[data-keep], [data-edited], form.htmx-request, [data-dirty] > :is([name=key], [name=version], .problem)";

const callbacks = {
  beforeNodeMorphed: (old) => !old.matches?.(THEIRS),
  beforeNodeRemoved: (old) => !old.matches?.("[data-dirty] > .problem"),
  beforeAttributeUpdated: (name, element) => {
    // A fold is the reader's to open, once they have it. One that is only now being built is still empty.
    if (name === "open") return !element.hasChildNodes();
    return !["data-dirty", "data-sent", "data-paused"].includes(name) && !element.hasAttribute("data-keep-attributes");
  },
};

function morph(fresh) {
  const typed = [...page.querySelectorAll(":is(textarea, input[maxlength]:not(.face))[data-edited]")];
  Idiomorph.morph(page, fresh, { callbacks });
  htmx.process(page);
  const orphans = typed.filter((box) => !box.isConnected && box.value.trim()).map((box) => box.value);
  document.dispatchEvent(new CustomEvent("naus:refreshed", { detail: { orphans } }));
}

// Parts that every page shows but none should have to query for.
async function fetchParts() {
  for (const part of page.querySelectorAll("[data-fetch]")) {
    const reply = await ask(part.dataset.fetch).catch(() => null);
    if (reply?.ok) part.innerHTML = await reply.text();
  }
}

async function refresh() {
  if (page.querySelector("[data-still]")) return; // it shows a file, and not the campaign
  if (fetching) {
    owed = true;
    return;
  }
  fetching = true;
  owed = false;
  try {
    const kept = [...document.querySelectorAll("[data-keep][id]")].map((element) => element.id).join(" ");
    const reply = await ask(location.href, { "Naus-Kept": kept });
    if (!reply.ok) throw reply;
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!owed) {
      morph(fresh.getElementById("page"));
      document.title = fresh.title;
      fetchParts();
    }
    show(null);
  } catch (error) {
    failed(error.status);
    heardAt = 0; // so that the next poll tries again
    owed = false;
  }
  fetching = false;
  if (owed) refresh();
  else if (heardAt) catchUp(wanted);
}

function catchUp(counter) {
  wanted = counter;
  if (counter > Number(page.dataset.counter) && !fetching) refresh();
}

function connect() {
  stream?.close();
  stream = new EventSource(`${campaign}events/`);
  stream.onmessage = (event) => {
    if (!heardAt) show(null);
    heardAt = Date.now();
    catchUp(Number(event.data));
  };
  stream.onerror = () => {
    heardAt = 0;
    stream.close();
    stream = null;
  };
}

// The fallback for a stream that is down, or that a proxy holds back.
async function poll() {
  if (document.hidden || Date.now() - heardAt < SILENCE_MS) return;
  try {
    const reply = await ask(`${campaign}counter/?since=${page.dataset.counter}`);
    if (!reply.ok) throw reply;
    if (reply.status === 200) await refresh();
    else show(null);
    if (!stream || heardAt) connect();
  } catch (error) {
    failed(error.status);
  }
}

// A browser allows only six connections to a site, so hidden tabs give theirs up.
function wake() {
  stream?.close();
  stream = null;
  heardAt = 0;
  if (!document.hidden) connect();
}

// A link to this page with another query, such as another fighter's turn, needs no new page.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.search);
  const { hash } = link;
  document.addEventListener("naus:refreshed", () => document.querySelector(hash)?.focus(), { once: true });
  refresh();
});

document.addEventListener("naus:stale", refresh);
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("pagehide", () => stream?.close());
addEventListener("online", wake);
addEventListener("offline", () => {
  heardAt = 0;
  show("offline");
});
fetchParts();
setInterval(poll, POLL_MS);
