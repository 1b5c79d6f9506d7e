// The shared screen looks after itself: it stays on, and a picture gives way to whatever happens next.

import { stayAwake } from "./awake.js";

const PICTURE_MS = 60000; // at the least

const button = document.getElementById("fill-the-screen");
const newest = () => document.querySelector("#latest li")?.id;
let picture = {};

// A picture stays until it has had its minute and something else has happened. A tap puts it away sooner.
function attend() {
  const showing = document.querySelector(".showing");
  if (!showing) return;
  if (showing.id !== picture.id) picture = { id: showing.id, since: Date.now(), entry: newest() };
  if (Date.now() - picture.since > PICTURE_MS && newest() !== picture.entry) showing.hidden = true;
}

document.addEventListener("click", (event) => {
  const showing = event.target.closest(".showing");
  if (!showing) return;
  event.preventDefault();
  showing.hidden = true;
});

button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => (button.hidden = Boolean(document.fullscreenElement)));
document.addEventListener("naus:refreshed", attend);
stayAwake(true);
attend();
