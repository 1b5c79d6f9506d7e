// Numbers the hexes in view, for whoever asks. They are drawn here because a whole map's would outweigh the map.

// As in map.js.
const COLUMN = 52;
const ROW = 60;
const SMALLEST = 36; // Pixels that a hex needs for its number to be read.
const SETTING = "naus-hex-numbers";

let view = null;
let drawn = "";

export function hexNumber({ col, row }) {
  const digits = Math.max(Math.abs(col), Math.abs(row)) < 100 ? 2 : 3;
  const parts = [col, row].map((number) => (number < 0 ? "-" : "") + String(Math.abs(number)).padStart(digits, "0"));
  return parts.join(digits > 2 ? "." : "");
}

const wanted = () => localStorage.getItem(SETTING) === "on";

function draw() {
  const layer = document.getElementById("map-numbers");
  const button = document.querySelector("[data-map=numbers]");
  if (!layer || !view) return;
  button.setAttribute("aria-pressed", wanted());
  const [left, right] = [Math.floor(view.from.x / COLUMN), Math.ceil(view.to.x / COLUMN)];
  const [top, bottom] = [Math.floor(view.from.y / ROW), Math.ceil(view.to.y / ROW) + 1];
  // From afar there is room only for every second, fourth or eighth.
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(SMALLEST / (view.scale * ROW) - 0.01)));
  const [firstCol, firstRow, lastCol, lastRow] = layer.closest(".map").dataset.hexes.split(" ").map(Number);
  let numbers = "";
  for (let col = Math.max(left, firstCol); wanted() && col <= Math.min(right, lastCol); col++) {
    for (let row = Math.max(top, firstRow); row <= Math.min(bottom, lastRow); row++) {
      if (col % step || row % step) continue;
      numbers += `<text x="${col * COLUMN}" y="${(row - (col & 1) / 2) * ROW - 14}">${hexNumber({ col, row })}</text>`;
    }
  }
  if (numbers !== drawn || !layer.firstChild) layer.innerHTML = drawn = numbers;
}

document.addEventListener("map:viewed", ({ detail }) => {
  view = detail;
  draw();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-map=numbers]")) return;
  localStorage.setItem(SETTING, wanted() ? "off" : "on");
  draw();
});
