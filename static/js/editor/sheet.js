// The map being edited, and the geometry of its hexes. Odd columns stand half a hex higher.

export const COLUMN = 52;
export const ROW = 60;

export const centre = ([col, row]) => [col * COLUMN, (row - (col & 1) / 2) * ROW];
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export function hexAt(x, y) {
  const far = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
  const [west, east] = [0, 1].map((step) => Math.floor(x / COLUMN) + step).map((col) => [col, Math.round(y / ROW + (col & 1) / 2) + 0]);
  return far(west) <= far(east) ? west : east;
}

// Without the first.
export function line(from, to) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / 6);
  const hexes = [from];
  for (let step = 1; step <= steps; step++) {
    const hex = hexAt(x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps + 0.1);
    if (!same(hex, hexes.at(-1))) hexes.push(hex);
  }
  return hexes.slice(1);
}

export function* around(hex, radius) {
  const [x, y] = centre(hex);
  for (let col = hex[0] - radius; col <= hex[0] + radius; col++) {
    for (let row = hex[1] - radius - 1; row <= hex[1] + radius + 1; row++) {
      if (Math.hypot(centre([col, row])[0] - x, centre([col, row])[1] - y) <= radius * ROW + 2) yield [col, row];
    }
  }
}

export const letterAt = (map, [col, row]) => map.rows[row - map.top]?.[col - map.left];

export function paint(map, [col, row], letter) {
  const letters = map.rows[row - map.top];
  if (letterAt(map, [col, row])) map.rows[row - map.top] = letters.slice(0, col - map.left) + letter + letters.slice(col - map.left + 1);
}

// Every hex keeps its number.
export function grow(map, side, by) {
  const sea = "~".repeat(by);
  const rows = Array(by).fill("~".repeat(map.rows[0].length));
  map.rows = { west: map.rows.map((row) => sea + row), east: map.rows.map((row) => row + sea), north: [...rows, ...map.rows], south: [...map.rows, ...rows] }[side];
  if (side === "west") map.left -= by;
  if (side === "north") map.top -= by;
}

export function rubOut(map, hex) {
  const pieces = (way) => way.reduce((runs, each) => (same(each, hex) ? runs.push([]) : runs.at(-1).push(each), runs), [[]]).filter((run) => run.length > 1);
  map.roads = map.roads.flatMap(pieces);
  map.rivers = map.rivers.flatMap(([name, way]) => pieces(way).map((piece) => [name, piece]));
}

export function numbered([col, row]) {
  const digits = Math.max(Math.abs(col), Math.abs(row)) < 100 ? 2 : 3;
  return [col, row].map((number) => (number < 0 ? "-" : "") + String(Math.abs(number)).padStart(digits, "0")).join(digits > 2 ? "." : "");
}
