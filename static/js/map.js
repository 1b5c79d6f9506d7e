// Panning, zooming and picking on the hex map. Panzoom reads the gestures; the limits and the drawing are here.
(() => {
  "use strict";

  // As in voyages/drawing: the spacing of hexes in SVG units, and a hex's height in pixels at each zoom level.
  const COLUMN = 52;
  const ROW = 60;
  const LEVELS = [3, 5.5, 8, 12, 17, 24, 34, 48, 72, 115];

  const CLOSEST = 120 / ROW;
  const CLOSEST_FIT = 26 / ROW;
  const MARGIN = 48; // Pixels kept around a box that is brought into view.
  const TAP = 6; // Pixels that a pointer may slip before a tap becomes a drag.
  const STRIDE = 40; // Pixels for each press of an arrow key.
  const ZOOM_STEP = 1.5;
  const SETTLE_MS = 120; // After the last of a zoom, before the chart is painted afresh.
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  const numbers = (text) => text.trim().split(/\s+/).map(Number);
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const centre = ({ col, row }) => ({ x: col * COLUMN, y: (row - (col & 1) / 2) * ROW });

  function hexAt({ x, y }) {
    const west = Math.floor(x / COLUMN);
    const [a, b] = [west, west + 1].map((col) => ({ col, row: Math.round(y / ROW + (col & 1) / 2) }));
    const miss = (hex) => Math.hypot(centre(hex).x - x, centre(hex).y - y);
    return miss(a) <= miss(b) ? a : b;
  }

  // The view: which point of the chart is in the middle of the window, and how many pixels a unit takes.
  function makeView(figure, svg, world) {
    let drawn;
    let drawnScale;
    let settling;
    let placed = false;
    const panzoom = Panzoom(world, {
      canvas: true,
      cursor: "",
      minScale: 0.001,
      maxScale: CLOSEST,
      setTransform: draw,
      handleStartEvent: () => {},
    });

    const size = () => svg.getBoundingClientRect();
    const sheet = () => numbers(figure.dataset.viewBox);
    const widest = () => Math.min(size().width / sheet()[2], size().height / sheet()[3], CLOSEST_FIT);

    function at(left, top) {
      const pan = panzoom.getPan();
      return { x: left / panzoom.getScale() - pan.x, y: top / panzoom.getScale() - pan.y };
    }

    const middle = () => at(size().width / 2, size().height / 2);

    // The pan that puts a point as near the middle as the chart's edges allow.
    function panFor(point, scale) {
      const [left, top, width, height] = sheet();
      const along = (wanted, start, length, pixels) => {
        const half = pixels / scale / 2;
        const slack = Math.max(0, length / 2 - half);
        return half - clamp(wanted, start + length / 2 - slack, start + length / 2 + slack);
      };
      return { x: along(point.x, left, width, size().width), y: along(point.y, top, height, size().height) };
    }

    function look(point, wanted = panzoom.getScale()) {
      if (!size().width) return;
      placed = true;
      panzoom.setOptions({ minScale: widest() });
      panzoom.zoom(wanted);
      const { x, y } = panFor(point, panzoom.getScale());
      panzoom.pan(x, y);
    }

    function draw() {
      if (!placed) return;
      const scale = panzoom.getScale();
      const { x, y } = panFor(middle(), scale);
      const pan = panzoom.getPan();
      if (Math.hypot(x - pan.x, y - pan.y) > 0.01) panzoom.pan(x, y);
      const transform = `translate(${Math.round(x * scale)}px, ${Math.round(y * scale)}px) scale(${scale})`;
      if (transform === drawn) return;
      world.style.transform = drawn = transform;
      // Sliding and stretching what is already painted is quick. Painting again, with every name, is not.
      world.style.willChange = "transform";
      clearTimeout(settling);
      if (!drawnScale) sharpen();
      else if (scale === drawnScale) announce();
      else settling = setTimeout(sharpen, SETTLE_MS);
    }

    function announce() {
      const detail = { from: at(0, 0), to: at(size().width, size().height), scale: panzoom.getScale() };
      figure.dispatchEvent(new CustomEvent("map:viewed", { bubbles: true, detail }));
    }

    function sharpen() {
      announce();
      drawnScale = panzoom.getScale();
      // It is painted at the new scale only while it is not a layer, and must be one again before the next step.
      world.style.willChange = "auto";
      settling = setTimeout(() => (world.style.willChange = "transform"), SETTLE_MS);
      svg.removeAttribute("viewBox");
      svg.style.setProperty("--unit", 1 / drawnScale);
      svg.dataset.zoom = Math.max(0, LEVELS.findLastIndex((pixels) => drawnScale * ROW >= pixels));
    }

    function fit(box, closest) {
      const [x1, y1, x2, y2] = numbers(box);
      const room = (pixels, length) => Math.max(pixels - 2 * MARGIN, MARGIN) / Math.abs(length);
      const scale = Math.min(room(size().width, x2 - x1), room(size().height, y2 - y1), closest);
      if (Number.isFinite(x1 + y1 + x2 + y2)) look({ x: (x1 + x2) / 2, y: (y1 + y2) / 2 }, scale);
      else look(middle(), 0);
    }

    function sees({ x, y }) {
      const [from, to] = [at(0, 0), at(size().width, size().height)];
      return from.x < x && x < to.x && from.y < y && y < to.y;
    }

    return { panzoom, size, sheet, at, middle, look, fit, sees, scale: panzoom.getScale };
  }

  function start(figure) {
    const [frame, picked] = [figure.querySelector("#map-window"), figure.querySelector("#map-picked")];
    const view = makeView(figure, figure.querySelector("#map-svg"), figure.querySelector("#map-world"));
    const zoom = (factor) => view.look(view.middle(), view.scale() * factor);

    function placeOf(pin) {
      const matrix = pin?.parentNode.transform.baseVal.getItem(0).matrix;
      return matrix && { x: matrix.e, y: matrix.f };
    }

    const findShip = () => placeOf(figure.querySelector(".map-party") ?? figure.querySelector(".map-ship"));

    function pick(point) {
      const [left, top, width, height] = view.sheet();
      const onSheet = left < point.x && point.x < left + width && top < point.y && point.y < top + height;
      if (!onSheet || !figure.hasAttribute("data-pickable")) return;
      const hex = hexAt(point);
      picked.setAttribute("transform", `translate(${centre(hex).x} ${centre(hex).y})`);
      picked.removeAttribute("visibility");
      figure.dispatchEvent(new CustomEvent("map:pick", { bubbles: true, detail: hex }));
    }

    let press = null;
    let dragged = false;
    frame.addEventListener(
      "pointerdown",
      (event) => {
        press = event;
        dragged = !event.isPrimary;
        // Panzoom adds a pinch to the scale. A step in proportion feels the same at every zoom.
        view.panzoom.setOptions({ step: view.scale() * 0.6 });
      },
      { capture: true },
    );
    frame.addEventListener("pointermove", (event) => {
      if (press && event.buttons) dragged ||= Math.hypot(event.x - press.x, event.y - press.y) > TAP;
    });
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    frame.addEventListener("click", (event) => {
      if (dragged && event.detail) event.preventDefault();
      else if (!event.target.closest("a")) pick(view.at(event.x - view.size().left, event.y - view.size().top));
    });

    frame.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
        view.panzoom.zoomToPoint(view.scale() * Math.exp(clamp(-pixels / 400, -0.4, 0.4)), event);
      },
      { passive: false },
    );

    frame.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const { x, y } = view.middle();
      // Close in, a press moves less than a hex, so that Enter can pick any of them.
      const stride = STRIDE / view.scale();
      const arrow = ARROWS[event.key];
      if (arrow) view.look({ x: x + arrow[0] * stride, y: y + arrow[1] * stride });
      else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
      else if (event.key === "-") zoom(1 / ZOOM_STEP);
      else if (event.key === "Enter" && event.target === frame) pick({ x, y });
      else return;
      event.preventDefault();
    });

    // A day reached with Tab may be out of view.
    frame.addEventListener("focusin", (event) => {
      const day = placeOf(event.target.closest("a")?.querySelector(".pin"));
      if (day && !view.sees(day)) view.look(day);
    });

    figure.addEventListener("click", (event) => {
      const button = event.target.closest("[data-map]")?.dataset.map;
      if (button === "in") zoom(ZOOM_STEP);
      else if (button === "out") zoom(1 / ZOOM_STEP);
      else if (button === "ship" && findShip()) view.look(findShip(), Math.max(view.scale(), CLOSEST_FIT));
      else if (button === "ship") view.fit(figure.dataset.focus, CLOSEST_FIT);
    });
    figure.addEventListener("map:show", (event) => view.fit(event.detail.box, view.scale()));

    // Until someone moves it, the map is fitted again when its window changes, as when a tablet is turned.
    let isMoved = false;
    for (const kind of ["pointerdown", "wheel", "keydown", "map:show"]) {
      figure.addEventListener(kind, () => (isMoved = true), { capture: true, passive: true });
    }

    let shown = null;
    const resizes = new ResizeObserver(() => {
      const { width, height } = view.size();
      if (!width) return;
      if (shown && (isMoved || width === shown.width)) view.look(view.at(shown.width / 2, shown.height / 2));
      else view.fit(figure.dataset.focus, "close" in figure.dataset ? CLOSEST / 2 : CLOSEST_FIT);
      shown = { width, height };
    });
    // Panzoom resets its pan in a timeout of its own, which has to run first.
    setTimeout(() => resizes.observe(frame));

    let ship = findShip();
    let ashore = "close" in figure.dataset;
    return function refreshed() {
      const before = ship;
      ship = findShip();
      if (ashore !== "close" in figure.dataset) {
        ashore = !ashore;
        return view.fit(figure.dataset.focus, ashore ? CLOSEST / 2 : CLOSEST_FIT);
      }
      // Someone who has panned away from the ship is reading the map: leave them to it.
      if (ship && before && view.sees(before) && !view.sees(ship)) view.look(ship);
    };
  }

  // A refresh may bring the page its first map, or a new element in place of the old one.
  const started = new WeakMap();
  function attend() {
    const svg = document.getElementById("map-svg");
    if (!svg) return;
    if (started.has(svg)) started.get(svg)();
    else started.set(svg, start(svg.closest(".map")));
  }
  document.addEventListener("naus:refreshed", attend);
  attend();
})();
