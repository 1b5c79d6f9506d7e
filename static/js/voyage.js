// Ties the map to the page around it.

import { hexNumber } from "./hex-numbers.js";

let opening = false;

// The address says which hex is open, so that a live refresh draws it again.
function openKey(query) {
  history.replaceState(null, "", `${location.pathname}${query}`);
  opening = Boolean(query);
  document.dispatchEvent(new Event("naus:stale"));
}

document.addEventListener("naus:open-key", ({ detail }) => openKey(detail));

// A tap only opens the hex, so that a stray one changes nobody's course. The planner has a box for it instead.
document.addEventListener("map:pick", ({ detail }) => {
  const from = document.getElementById("chart").dataset.standing;
  if (from) return openKey(`?${new URLSearchParams({ hex: hexNumber(detail), from })}`);
  const box = document.getElementById("destination");
  box.value = hexNumber(detail);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.scrollIntoView({ block: "nearest" });
});

document.addEventListener("naus:refreshed", () => {
  const close = document.querySelector("[data-close-key]");
  if (close && opening) close.scrollIntoView({ block: "nearest" });
  opening = false;
  if (close || !document.getElementById("chart")?.dataset.standing) return;
  // The company has moved on, or it was closed.
  document.getElementById("map-picked")?.setAttribute("visibility", "hidden");
  if (location.search) history.replaceState(null, "", location.pathname);
});

// With the course set, what is wanted next is the day's sail, which the open key has pushed down the page.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.status === 200 && requestConfig.elt.matches(".key .go-there")) openKey("");
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-with-place]");
  if (link) link.search = new URLSearchParams({ place: document.getElementById("destination").value });
  if (!event.target.closest("[data-close-key]")) return;
  event.preventDefault();
  openKey("");
});
