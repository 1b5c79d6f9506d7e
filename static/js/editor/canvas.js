// Draws the part of the sheet that is in view. A canvas, since a map may have 100,000 hexes.

import { COLUMN, ROW, centre, letterAt } from "./sheet.js";

const MARKS = { n: "⌒", A: "▲", t: "♣", T: "♣♣", m: "″″", d: "∴", o: "●", "=": "≈", L: "≈" };
const CORNERS = [[-34.7, 0], [-17.3, -30], [17.3, -30], [34.7, 0], [17.3, 30], [-17.3, 30]];
const INK = "#211816";

function outline(pen, hex) {
  const [x, y] = centre(hex);
  pen.beginPath();
  for (const [across, down] of CORNERS) pen.lineTo(x + across, y + down);
  pen.closePath();
}

function stroke(pen, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke();
}

export function draw(canvas, { map, view, regions, cursor, colours, region }) {
  const pen = canvas.getContext("2d");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(view.scale, 0, 0, view.scale, width / 2 - view.x * view.scale, height / 2 - view.y * view.scale);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round", font: "26px serif" });
  const reach = (middle, size, step, least, count) => [
    Math.max(Math.floor((middle - size / 2 / view.scale) / step), least),
    Math.min(Math.ceil((middle + size / 2 / view.scale) / step) + 1, least + count - 1),
  ];
  const [west, east] = reach(view.x, width, COLUMN, map.left, map.rows[0].length);
  const [north, south] = reach(view.y, height, ROW, map.top, map.rows.length);
  for (let col = west; col <= east; col++) {
    for (let row = north; row <= south; row++) drawHex(pen, [col, row], letterAt(map, [col, row]), colours, view.scale > 0.2);
  }
  for (const [hex, table] of regions) {
    outline(pen, hex.split(",").map(Number));
    pen.fillStyle = table === region ? "#c060ffaa" : "#c060ff44";
    pen.fill();
  }
  for (const [ways, colour] of [[map.rivers.map(([, way]) => way), "#2f6fa8"], [map.roads, "#a4401b"]]) {
    pen.beginPath();
    for (const way of ways) way.forEach((hex, place) => pen[place ? "lineTo" : "moveTo"](...centre(hex)));
    stroke(pen, colour, Math.max(7, 1.5 / view.scale));
  }
  drawSites(pen, map, view.scale);
  outline(pen, cursor);
  stroke(pen, "#d0703f", 3 / view.scale);
}

function drawHex(pen, hex, letter, colours, close) {
  const [x, y] = centre(hex);
  pen.fillStyle = colours[letter] ?? "#8884";
  if (!close) return pen.fillRect(x - COLUMN / 2, y - ROW / 2, COLUMN + 4, ROW + 4);
  outline(pen, hex);
  pen.fill();
  stroke(pen, "#8f7b6266", 1.5);
  pen.fillStyle = "~=".includes(letter) ? "#f4ecdb" : "#21181688";
  if (MARKS[letter]) pen.fillText(MARKS[letter], x, y);
}

// The best known come first, and a name that would touch an earlier one waits for a closer look.
function drawSites(pen, map, scale) {
  const sites = [{ at: map.start, name: "⚓ Start" }, ...map.sites];
  pen.font = `700 ${13 / scale}px Alegreya, serif`;
  pen.fillStyle = INK;
  for (const { at } of sites) {
    pen.beginPath();
    pen.arc(...centre(at), Math.max(8, 1.5 / scale), 0, 7);
    stroke(pen, "#f4ecdb", 1.5 / scale);
    pen.fill();
  }
  const taken = [];
  pen.lineWidth = 3.5 / scale;
  for (const { at, name } of sites) {
    const [x, y] = centre(at);
    const seen = pen.getTransform().transformPoint({ x, y });
    if (seen.x < 0 || seen.y < 0 || seen.x > pen.canvas.width || seen.y > pen.canvas.height) continue;
    const half = pen.measureText(name).width / 2 + 4 / scale;
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 20 / scale)) continue;
    taken.push({ x, y, half });
    pen.strokeText(name, x, y + 12 / scale);
    pen.fillText(name, x, y + 12 / scale);
  }
}
