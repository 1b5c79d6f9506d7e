// Ties the map to the page around it.

// A tap only fills in the destination, so that a stray one changes nobody's course.
document.addEventListener("map:pick", ({ detail: { col, row } }) => {
  const box = document.getElementById("destination");
  const digits = Math.max(Math.abs(col), Math.abs(row)) < 100 ? 2 : 3;
  box.value = [col, row].map((number) => (number < 0 ? "-" : "") + String(Math.abs(number)).padStart(digits, "0")).join(digits > 2 ? "." : "");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-with-place]");
  if (link) link.search = new URLSearchParams({ place: document.getElementById("destination").value });
});
