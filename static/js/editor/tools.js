// The map editor's tools, by pointer and by keyboard.

import { draw } from "./canvas.js";
import { keepDraft, readDraft } from "./draft.js";
import { COLUMN, ROW, around, centre, grow, hexAt, letterAt, line, numbered, paint, rubOut, same } from "./sheet.js";

const $ = (selector) => document.querySelector(`#editor ${selector}`);
const all = (selector) => [...document.querySelectorAll(`#editor ${selector}`)];
const canvas = $("#sheet");
const [mapForm, regionForm] = [$("[id^=draw-map]"), $("[id^=draw-regions]")];
const given = JSON.parse($("#given").textContent);
const regions = new Map(Object.entries(given.regions).flatMap(([table, hexes]) => hexes.map((hex) => [`${hex}`, table])));
let saved = JSON.stringify(given.drawing);
const draft = readDraft(given.drawing);
const unsent = new Map(draft.strokes);
for (const [hex, table] of unsent) table ? regions.set(hex, table) : regions.delete(hex);
const colours = Object.fromEntries(all("[name=terrain]").map((box) => [box.value, getComputedStyle(box.parentNode).getPropertyValue("--swatch")]));
const history = draft.map ? [saved] : [];
const pointers = new Map();
let map = draft.map ?? given.drawing;
let cursor = map.start;
let view = JSON.parse(sessionStorage.getItem(location.pathname)) ?? whole();
let way = null;
let drawing = false;
let sending = [];
let frame;

const tool = () => $("[name=tool]:checked").value;
const onMap = (hex) => (letterAt(map, hex) ?? "?") !== "?";

function whole() {
  const [across, down] = [map.rows[0].length, map.rows.length];
  const scale = Math.min(canvas.clientWidth / (across + 1) / COLUMN, canvas.clientHeight / (down + 1) / ROW, 1.2);
  return { x: (map.left + (across - 1) / 2) * COLUMN, y: (map.top + down / 2 - 0.75) * ROW, scale };
}

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => draw(canvas, { map, view, regions, cursor, colours, region: $("#region").value }));
}

function changed() {
  $("#saved").textContent = JSON.stringify(map) === saved ? "Saved." : "Not saved yet.";
  redraw();
}

function remember() {
  if (history.at(-1) !== JSON.stringify(map)) history.push(JSON.stringify(map));
  if (history.length > 50) history.shift();
}

function point(hex) {
  cursor = hex;
  const terrain = all("[name=terrain]").find((box) => box.value === letterAt(map, hex))?.parentNode.textContent ?? "Off the map";
  $("#under").textContent = [numbered(hex), terrain, ...map.sites.filter((site) => same(site.at, hex)).map((site) => site.name)].join(" · ");
  redraw();
}

const brushed = (hex) => [...around(hex, Number($("#brush").value))];
const TOOLS = {
  terrain: (hex) => brushed(hex).forEach((each) => paint(map, each, $("[name=terrain]:checked").value)),
  road: (hex) => extend(hex, () => map.roads.push(way)),
  river: (hex) => extend(hex, () => map.rivers.push([$("#river").value, way])),
  erase: (hex) => rubOut(map, hex),
  start: (hex) => onMap(hex) && (map.start = hex),
  region(hex) {
    const table = $("#region").value;
    for (const each of brushed(hex).filter(onMap)) {
      table ? regions.set(`${each}`, table) : regions.delete(`${each}`);
      unsent.set(`${each}`, table);
    }
  },
};

function extend(hex, begin) {
  if (!onMap(hex)) return (way = null);
  (way ??= []).push(hex);
  if (way.length === 2) begin();
}

function press(hex) {
  point(hex);
  if (tool() === "site") return onMap(hex) && showSites(!map.sites.some((site) => same(site.at, hex)));
  remember();
  drawing = true;
  TOOLS[tool()]?.(hex);
}

function drag(hex) {
  if (drawing) line(cursor, hex).forEach((each) => TOOLS[tool()]?.(each));
  if (!same(hex, cursor)) point(hex);
}

function lift() {
  drawing = false;
  way = null;
  changed();
  sendRegions();
}

function showSites(another) {
  map.sites = map.sites.filter((site) => site.name.trim() || site.uid);
  remember();
  const at = cursor;
  if (another) map.sites.push({ uid: "", name: "", kind: "settlement", at, hidden: false });
  $("#sites").replaceChildren(...map.sites.filter((site) => same(site.at, at)).map(siteRow));
  Object.assign($("#another"), { hidden: false, onclick: () => (point(at), showSites(true)) });
  setTimeout(() => all("#sites [data-fact=name]").at(-1)?.focus());
  changed();
}

function siteRow(site) {
  const row = $("#site").content.firstElementChild.cloneNode(true);
  for (const box of row.querySelectorAll("[data-fact]")) {
    const held = box.type === "checkbox" ? "checked" : "value";
    box[held] = site[box.dataset.fact];
    box.oninput = () => ((site[box.dataset.fact] = box[held]), changed());
  }
  row.querySelector("button").onclick = () => {
    map.sites = map.sites.filter((each) => each !== site);
    row.remove();
    changed();
  };
  return row;
}

function sendRegions() {
  if (!unsent.size || sending.length) return;
  sending = [...unsent];
  const strokes = {};
  for (const [hex, table] of sending) (strokes[table] ??= []).push(hex.split(",").map(Number));
  regionForm.elements.strokes.value = JSON.stringify(strokes);
  htmx.trigger(regionForm, "submit");
}

regionForm.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status === 200) for (const [hex, table] of sending) if (unsent.get(hex) === table) unsent.delete(hex);
  sending = [];
  setTimeout(sendRegions, xhr.status === 200 ? 0 : 5000);
});

function under({ offsetX, offsetY }) {
  return [view.x + (offsetX - canvas.clientWidth / 2) / view.scale, view.y + (offsetY - canvas.clientHeight / 2) / view.scale];
}

function zoom(by, [x, y] = [view.x, view.y]) {
  const scale = Math.min(Math.max(view.scale * by, 0.02), 2);
  view = { x: x + ((view.x - x) * view.scale) / scale, y: y + ((view.y - y) * view.scale) / scale, scale };
  redraw();
}

function undo() {
  if (history.at(-1) === JSON.stringify(map)) history.pop();
  if (history.length) map = JSON.parse(history.pop());
  $("#sites").replaceChildren();
  changed();
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  if (pointers.size === 1 && !event.button && tool() !== "move") press(hexAt(...under(event)));
  else if (drawing) {
    // The first finger of a pinch was not a stroke.
    map = JSON.parse(history.pop());
    lift();
  }
};
canvas.onpointermove = (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || drawing) return drag(hexAt(...under(event)));
  const other = [...pointers.values()].find((each) => each !== last);
  const apart = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
  view.x -= (event.clientX - last.clientX) / view.scale / pointers.size;
  view.y -= (event.clientY - last.clientY) / view.scale / pointers.size;
  zoom(other ? apart(event) / apart(last) : 1, under(event));
  pointers.set(event.pointerId, event);
};
canvas.onpointerup = canvas.onpointercancel = (event) => (pointers.delete(event.pointerId), lift());
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("wheel", (event) => (event.preventDefault(), zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, under(event))), { passive: false });

// Space held down is a drag.
canvas.onkeydown = (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const by = { "+": 1.4, "=": 1.4, "-": 0.7 }[event.key];
  if (step) {
    drag([cursor[0] + step[0], cursor[1] + step[1]]);
    [view.x, view.y] = centre(cursor);
  } else if (by) zoom(by);
  else if (event.key === " ") event.repeat || press(cursor);
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  else return;
  event.preventDefault();
};
canvas.onkeyup = (event) => event.key === " " && lift();

$("#tools").onchange = () => {
  for (const part of all("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(tool());
  redraw();
};
$("#undo-stroke").onclick = undo;
for (const button of all("[data-zoom]")) button.onclick = () => zoom(Number(button.dataset.zoom));
for (const button of all("[data-grow]")) {
  button.onclick = () => {
    remember();
    grow(map, button.dataset.grow, 5);
    const tooMany = map.rows.join("").replaceAll("?", "").length > given.most;
    if (tooMany) undo();
    view = whole();
    changed();
    if (tooMany) $("#saved").textContent = `A map has at most ${given.most.toLocaleString("en")} hexes.`;
  };
}

mapForm.querySelector(".primary").onclick = () => {
  map.sites = map.sites.filter((site) => site.name.trim() || site.uid);
  mapForm.elements.drawing.value = JSON.stringify(map);
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
};
// Saving reloads the page, perhaps after a question.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) saved = mapForm.elements.drawing.value || saved;
});
const keep = () => keepDraft(saved, map, [...unsent]);
document.addEventListener("visibilitychange", keep);
addEventListener("pagehide", keep);
if (JSON.stringify(map) !== saved) $("#saved").textContent = "Your unsaved drawing is back. Save it, or undo it.";
addEventListener("load", sendRegions);
addEventListener("beforeunload", (event) => (JSON.stringify(map) !== saved || unsent.size) && event.preventDefault());
new ResizeObserver(redraw).observe(canvas);
document.fonts.ready.then(redraw);
