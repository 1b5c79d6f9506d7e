// The box that does anything. The server says what the words could mean, and Enter does the first of those.

const PAUSE_MS = 90;

const box = document.getElementById("box");
const form = document.getElementById("box-form");
const words = form.elements.q;
const list = document.getElementById("proposals");
const status = document.getElementById("box-status");

let shown = null; // the words that the list is for
let asking = null;
let typing;

const choices = () => [...list.querySelectorAll("a, button:enabled")];

async function fill(target, text, signal) {
  const query = new URLSearchParams({ q: text, brief: "" });
  const reply = await fetch(`${form.action}?${query}`, { headers: { "HX-Request": "true" }, signal });
  if (!reply.ok) throw reply;
  target.innerHTML = await reply.text();
  // The page may have a form for the same action, and a refresh goes by ids.
  for (const each of target.querySelectorAll("form")) each.id = `${target.id}-${each.id}`;
  htmx.process(target);
}

// Says whether the list now shows what is in the box.
async function read() {
  const text = words.value.trim();
  clearTimeout(typing);
  asking?.abort();
  asking = new AbortController();
  try {
    await fill(list, text, asking.signal);
  } catch (error) {
    if (error.name === "AbortError") return false;
    shown = null;
    list.innerHTML = '<p class="problem" role="alert">No reply came. Check that you are online and signed in.</p>';
    return false;
  }
  shown = text;
  const first = text && choices()[0];
  if (first) first.classList.add("primary");
  status.textContent = first ? `Enter: ${first.textContent}` : "";
  return text === words.value.trim();
}

words.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(read, PAUSE_MS);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = words.value.trim();
  if (text && (shown === text || (await read()))) choices()[0]?.click();
});

box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [words, ...choices()];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
});

function close() {
  // Focus left in a hidden input would go on swallowing the single keys.
  words.blur();
  box.hidePopover();
  words.value = "";
}

// `toggle` comes late on a busy machine, and reading then would cancel a quick typist's Enter.
box.addEventListener("beforetoggle", ({ newState }) => {
  if (newState !== "open") return;
  shown = null;
  read();
});

box.addEventListener("toggle", ({ newState }) => {
  if (newState === "open") return;
  // What it offered may no longer be so.
  asking?.abort();
  shown = null;
  list.replaceChildren();
});

box.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status >= 200 && xhr.status < 300) close();
});

// On the table, a place opens in the key beside the scene.
list.addEventListener("click", (event) => {
  const link = event.target.closest('a[href*="/hex/?place="]:not([href*="map="])');
  const from = document.getElementById("here")?.dataset.standing;
  if (!link || !from) return;
  event.preventDefault();
  close();
  const hex = new URL(link.href).searchParams.get("place");
  document.dispatchEvent(new CustomEvent("naus:open-key", { detail: `?${new URLSearchParams({ hex, from })}` }));
});

document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (!box.matches(":popover-open")) box.showPopover();
  words.select();
});

// The dice tray has the tables that were last used, asked for only when it is opened.
const lastTables = document.getElementById("last-tables");
const refill = () => fill(lastTables, "").catch(() => lastTables.replaceChildren());
lastTables?.closest("[popover]").addEventListener("toggle", ({ newState }) => newState === "open" && refill());
