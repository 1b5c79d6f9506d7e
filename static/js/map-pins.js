// Moves the ship and the pins off the names and off each other. A leader ties each to its hex.

const SETTLE_MS = 120;
// The first to be placed have the best places. One that finds no room is left out until the map is zoomed in.
const ORDER = [".map-ship", ".is-death", ".is-fight", ".map-note", ".is-boast", ".is-ransom", ".is-storm", ".is-landfall"];
const REACHES = [24, 36, 50, 66]; // pixels
const TURNS = 12;
const AIR = 1;

const touches = (a, b) => a.left < b.right + AIR && b.left < a.right + AIR && a.top < b.bottom + AIR && b.top < a.bottom + AIR;
const moved = ({ left, right, top, bottom }, x, y) => ({ left: left + x, right: right + x, top: top + y, bottom: bottom + y });

// The nearest first, and above before below.
function* places(mayStay) {
  if (mayStay) yield [0, 0];
  for (const reach of REACHES) {
    for (let step = 0; step < TURNS; step++) {
      const angle = (Math.ceil(step / 2) * (step % 2 ? 1 : -1) * 2 * Math.PI) / TURNS;
      yield [reach * Math.sin(angle), -reach * Math.cos(angle)];
    }
  }
}

function arrange() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pins = ORDER.flatMap((kind) => all(`#map-overlay .pin${kind}`));
  for (const pin of pins) pin.querySelector(".badge").removeAttribute("transform");
  // Everything is measured before anything is moved, so that the map is laid out only once.
  const taken = all("#map .label").map((name) => name.getBoundingClientRect()).filter((box) => box.width);
  const measured = pins.map((pin) => [pin, pin.querySelector(".badge").getBoundingClientRect(), pin.getScreenCTM()?.a]);
  for (const [pin, box, scale] of measured.filter(([, box]) => box.width)) {
    const isEvent = pin.matches(".map-event");
    const place = [...places(!isEvent)].find(([x, y]) => !taken.some((other) => touches(moved(box, x, y), other)));
    const [x, y] = place ?? [0, 0];
    pin.classList.toggle("crowded", !place && isEvent);
    if (place || !isEvent) taken.push(moved(box, x, y));
    pin.querySelector(".badge").setAttribute("transform", `translate(${x / scale} ${y / scale})`);
    pin.querySelector(".leader").setAttribute("d", x || y ? `M0 0L${x / scale} ${y / scale}` : "");
  }
}

let scale;
let timer;

function soon() {
  clearTimeout(timer);
  timer = setTimeout(arrange, SETTLE_MS);
}

document.addEventListener("map:viewed", ({ detail }) => {
  if (detail.scale !== scale) soon();
  scale = detail.scale;
});
document.addEventListener("map:changed", soon);
document.addEventListener("naus:refreshed", arrange);
document.fonts.ready.then(soon);
