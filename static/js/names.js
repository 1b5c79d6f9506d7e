// Offers the names of pages as they are typed, in any box whose label has the class "naming".

const WAIT_MS = 120;
// After two brackets, anything; otherwise up to three words, of which the first has a capital.
const FORCED = /\[\[([^[\]|\n]{1,40})$/u;
const CAPITALS = /(?:^|[^\p{L}\p{N}])(?=(\p{Lu}[\p{L}'’-]*(?: [\p{L}'’-]+){0,2})$)/gu;
const SHORTEST = 3;

const list = document.createElement("div");
list.className = "completions";
list.setAttribute("role", "group");
list.setAttribute("aria-label", "Names. Tab takes the first.");

let waiting;
let offered = null;

// What could be the start of a name, the longest first.
function beginnings(box) {
  const before = box.value.slice(Math.max(box.selectionStart - 80, 0), box.selectionStart);
  if (box.matches("input")) return before.trim() ? [before] : [];
  const forced = before.match(FORCED);
  if (forced) return [forced[1]];
  return [...before.matchAll(CAPITALS)].map((found) => found[1]).filter((begun) => begun.length >= SHORTEST);
}

async function namesFor(begun) {
  const address = `${document.getElementById("page").dataset.campaign}names/?${new URLSearchParams({ q: begun })}`;
  const reply = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  return reply?.ok ? (await reply.json()).names : [];
}

async function offer(box) {
  const typed = box.value;
  for (const begun of beginnings(box)) {
    const names = await namesFor(begun);
    if (box.value !== typed || document.activeElement !== box) return;
    if (names.includes(begun)) break;
    if (!names.length) continue;
    offered = { box, begun, end: box.selectionStart };
    list.replaceChildren(...names.map(button));
    return box.closest("label").after(list);
  }
  list.remove();
}

function button(name) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: name });
}

function take(name) {
  const { box, begun, end } = offered;
  const start = end - begun.length;
  const closes = box.value.slice(0, start).endsWith("[[") && !box.value.startsWith("]]", end);
  box.setRangeText(closes ? `${name}]]` : name, start, end, "end");
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
  list.remove();
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest(".naming")) return;
  clearTimeout(waiting);
  offered = null;
  waiting = setTimeout(offer, WAIT_MS, target);
});

document.addEventListener("keydown", (event) => {
  if (!list.isConnected || event.target !== offered?.box) return;
  if (event.key === "Escape") list.remove();
  if (event.key !== "Tab" || event.shiftKey) return;
  event.preventDefault();
  take(list.firstChild.textContent);
});

// The box keeps the focus, so that a phone's keyboard stays up.
list.addEventListener("pointerdown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => offered && target.matches("button") && take(target.textContent));
document.addEventListener("submit", () => list.remove(), true);
