// Keeps each pane of the referee's table at what is new, and the keyboard's place when a scene goes from under it.

const panes = ["scene", "here", "latest"].map((id) => document.getElementById(id));
const status = document.getElementById("scene-status");
const scene = panes[0];

// What a pane begins with: its first card, and in a room or a round, which one.
const heading = (pane) => `${pane.querySelector("[id]:not(form)")?.id} ${pane.querySelector("h2")?.textContent.trim()}`;
let headings = panes.map(heading);
let sceneName = scene.dataset.scene;
let focused = null;

document.addEventListener("focusin", ({ target }) => (focused = target.closest(".pane")));

document.addEventListener("naus:refreshed", () => {
  const now = panes.map(heading);
  for (const [place, pane] of panes.entries()) {
    if (now[place] !== headings[place] && !pane.querySelector("[data-edited]:focus")) pane.scrollTop = 0;
  }
  headings = now;
  if (focused && document.activeElement === document.body) focused.focus({ preventScroll: true });
  if (scene.dataset.scene !== sceneName) status.textContent = sceneName = scene.dataset.scene;
});

// A fighter who was picked keeps the card only until the turn moves on.
const whoseTurn = () => document.getElementById("whose-turn")?.textContent.trim();
let turn = whoseTurn();

document.addEventListener("naus:refreshed", () => {
  const query = new URLSearchParams(location.search);
  const hasMoved = turn !== whoseTurn();
  turn = whoseTurn();
  if (!hasMoved || !query.has("fighter")) return;
  query.delete("fighter");
  history.replaceState(null, "", `${location.pathname}?${query}`.replace(/\?$/, ""));
  document.dispatchEvent(new Event("naus:stale"));
});

// On a wide screen a result is only read out. The names that it links need no stop on Tab: the log has them too.
const results = document.getElementById("results");
new MutationObserver(() => {
  for (const link of results.querySelectorAll(".result .line a")) {
    const isUnseen = link.closest(".result").offsetWidth <= 1;
    link.tabIndex = isUnseen ? -1 : 0;
  }
}).observe(results, { childList: true, subtree: true });
