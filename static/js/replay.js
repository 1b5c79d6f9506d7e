// Scrubbing and playing a voyage. Without this, the page shows its last day.

const DAY_MS = 900;
const all = (selector) => [...document.querySelectorAll(selector)];
const [scrub, play, label] = ["scrub", "play", "shown"].map((id) => document.getElementById(id));
const dayOf = (number) => document.getElementById(`day-${number}`);
const wakeOf = (day) => (day?.dataset.wake ? day.dataset.wake.split(" ").map((point) => point.split(",").map(Number)) : []);
let timer = 0;
let frame = 0;

function moveShip([x, y]) {
  document.querySelector("#map .map-ship").parentNode.setAttribute("transform", `translate(${x} ${y})`);
}

function sail(points) {
  const began = performance.now();
  const step = () => {
    const far = Math.min((performance.now() - began) / (DAY_MS * 0.85), 1) * (points.length - 1);
    const [from, to] = [points[Math.floor(far)], points[Math.ceil(far)]];
    moveShip(from.map((start, axis) => start + (to[axis] - start) * (far % 1)));
    if (far < points.length - 1) frame = requestAnimationFrame(step);
    else document.dispatchEvent(new Event("map:changed"));
  };
  step();
}

function show(moving = false) {
  const today = Number(scrub.value);
  const sailed = all("[data-wake]").filter((day) => day.dataset.wake);
  const last = sailed.findLast((day) => Number(day.dataset.day) <= today);
  for (const mark of all("#map :is([data-from], [data-until])")) {
    mark.classList.toggle("ahead", Number(mark.dataset.from ?? mark.dataset.until) > today);
  }
  // A long name would stick out from under the fog.
  const fog = all("#map .unknown.ahead");
  for (const name of all("#map .label")) {
    const { e, f } = name.parentNode.transform.baseVal.getItem(0).matrix;
    const point = Object.assign(name.ownerSVGElement.createSVGPoint(), { x: e, y: f }); // older browsers take no DOMPoint
    name.parentNode.toggleAttribute("hidden", fog.some((bank) => bank.isPointInFill(point)));
  }
  for (const leg of all("#map :is(.track-sailed, .track-chosen)")) {
    const chosen = leg.parentNode.id === `leg-${today}`;
    leg.classList.toggle("track-chosen", chosen);
    leg.classList.toggle("track-sailed", !chosen);
  }
  for (const day of all("[data-day]")) day.ariaCurrent = day === dayOf(today) ? "true" : null;
  label.textContent = scrub.ariaValueText = today < Number(scrub.min) + 1 ? "The start" : `Day ${today}`;
  label.href = `?day=${today || 1}#day-${today || 1}`;
  cancelAnimationFrame(frame);
  if (moving && last && last === dayOf(today) && !matchMedia("(prefers-reduced-motion)").matches) sail(wakeOf(last));
  else if (sailed.length) moveShip(last ? wakeOf(last).at(-1) : wakeOf(sailed[0])[0]);
  document.dispatchEvent(new Event("map:changed"));
}

function turnTo(today, moving = false) {
  scrub.value = today;
  show(moving);
  dayOf(today)?.scrollIntoView({ block: "start" });
}

function stop() {
  clearInterval(timer);
  play.ariaPressed = "false";
}

if (scrub) {
  scrub.addEventListener("input", () => {
    stop();
    show();
  });
  // The page is not scrolled from under a finger that is still dragging.
  scrub.addEventListener("change", () => turnTo(scrub.value));
  play.addEventListener("click", () => {
    if (play.ariaPressed === "true") return stop();
    play.ariaPressed = "true";
    if (scrub.value === scrub.max) turnTo(scrub.min);
    timer = setInterval(() => (scrub.value === scrub.max ? stop() : turnTo(Number(scrub.value) + 1, true)), DAY_MS);
  });
  document.addEventListener("click", ({ target }) => {
    const day = target.closest("[data-show]")?.closest("[data-day]");
    const pin = target.closest("#map a[data-from]");
    if (pin || day) stop();
    if (pin) {
      scrub.value = pin.dataset.from;
      show();
    }
    if (!day) return;
    scrub.value = day.dataset.day;
    show(true);
    if (day.dataset.box) document.getElementById("map").dispatchEvent(new CustomEvent("map:show", { detail: day.dataset }));
  });
  document.addEventListener("naus:refreshed", () => scrub.isConnected ? show() : location.reload());
  show();
}
