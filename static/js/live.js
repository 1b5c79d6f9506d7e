// Keeps the page current. The server says only "your counter is now N"; the page then asks for what has changed.

const POLL_MS = 3000;
const PATIENCE_MS = 1500; // with a form's reply, before others' news is fetched without it
const SILENCE_MS = 20000; // the stream repeats itself every 15 s

const page = document.getElementById("page");
const campaign = page.dataset.campaign;
// Idiomorph moves nodes with this if it is there, and Chromium's page can crash when it does. The old way serves.
delete Element.prototype.moveBefore;

// Safari 16 has no popovers.
if (!("popover" in HTMLElement.prototype)) import("../vendor/popover/popover.min.js");

let stream = null;
let heardAt = 0;
let wanted = 0;
let fetching = false;
let owed = false;
const awaiting = new Set(); // forms on their way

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
    if (name === "class" && element.classList.contains(":popover-open")) return false; // the polyfill's
    if (name === "open") return !element.hasChildNodes();
    return !["data-dirty", "data-sent", "data-paused"].includes(name) && !element.hasAttribute("data-keep-attributes");
  },
};

// The digest of the frame and of each part, as the server last drew what is on this page.
const digestsOf = (element) => new Map((element.dataset.parts ?? "").split(" ").filter(Boolean).map((each) => each.split("=")));
let digests = digestsOf(page);
let partIds = new Set(digests.keys());
let taken = 0; // how many replies have been put on the page

// A part that someone has typed in is no longer as it was drawn, so it must be sent again.
function forget(element) {
  while (element && !partIds.has(element.id)) element = element.parentElement;
  digests.delete(element?.id);
}

function whatItHas() {
  const kept = [...document.querySelectorAll("[data-keep][id]")].map((element) => element.id);
  return { "Naus-Kept": kept.join(" "), "Naus-Has": [...digests].map((each) => each.join("=")).join(" ") };
}

// Takes a whole page, or some of its parts. Says whether the page is now all as the server has it.
// One that `mayBeOld` was asked for before the last was taken.
function take(html, mayBeOld) {
  const drawn = new DOMParser().parseFromString(html, "text/html");
  const whole = drawn.getElementById("page");
  const fresh = whole ?? drawn.getElementById("parts");
  if (!fresh) return false;
  if (mayBeOld && Number(fresh.dataset.counter) < Number(page.dataset.counter)) return false;
  const now = digestsOf(fresh);
  const sent = whole ? [...now.keys()] : [...fresh.children].map((part) => part.id);
  if ([...now].some(([id, digest]) => !sent.includes(id) && digests.get(id) !== digest)) return false;

  const typed = [...page.querySelectorAll(":is(textarea, input[maxlength]:not(.face))[data-edited]")];
  const pairs = whole ? [[page, whole]] : [...fresh.children].map((part) => [document.getElementById(part.id), part]);
  page.dataset.counter = fresh.dataset.counter;
  if (whole) document.title = drawn.title;
  for (const [old, part] of pairs) {
    Idiomorph.morph(old, part, { callbacks });
    htmx.process(old);
  }
  digests = now;
  partIds = new Set(now.keys());
  taken += 1;
  page.querySelectorAll("[data-edited], [data-dirty], form.htmx-request").forEach(forget);
  const orphans = typed.filter((box) => !box.isConnected && box.value.trim()).map((box) => box.value);
  document.dispatchEvent(new CustomEvent("naus:refreshed", { detail: { orphans } }));
  return true;
}

const isStill = () => page.querySelector("[data-still]"); // it shows a file, and not the campaign

async function refresh() {
  if (isStill()) return;
  if (fetching) {
    owed = true;
    return;
  }
  fetching = true;
  owed = false;
  try {
    const before = taken;
    const reply = await ask(location.href, whatItHas());
    if (!reply.ok) throw reply;
    const html = await reply.text();
    if (!owed && !take(html, taken > before)) {
      owed = taken > before || digests.size > 0;
      if (taken === before) digests.clear();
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

// The reply to a form will bring its own changes, and the stream tells of them first.
function catchUp(counter) {
  wanted = counter;
  if (counter > Number(page.dataset.counter) && !fetching && !awaiting.size) refresh();
}

const here = () => location.pathname + location.search;

document.addEventListener("htmx:configRequest", ({ detail: { headers, elt } }) => {
  if (isStill()) return;
  if (elt.querySelector(".problem")) forget(elt);
  Object.assign(headers, whatItHas(), { "Naus-Page": here() });
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  const done = () => awaiting.delete(xhr) && setTimeout(() => catchUp(wanted));
  awaiting.add(xhr);
  xhr.addEventListener("loadend", done);
  setTimeout(done, PATIENCE_MS);
});

document.addEventListener("naus:replied", ({ detail: { html, from } }) => {
  if (from !== here() || !take(html, true)) refresh();
});

document.addEventListener("input", ({ target }) => forget(target));

function connect() {
  stream?.close();
  stream = new EventSource(`${campaign}events/`);
  stream.onmessage = (event) => {
    if (!heardAt) show(null);
    if (!heardAt && Number(event.data) < Number(page.dataset.counter)) refresh(); // a backup has been restored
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
setInterval(poll, POLL_MS);
