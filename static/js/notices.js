// Shows each unread notice once as it comes, without taking the focus. It stays under the bell until it is read.

import { stayAwake } from "./awake.js";

const SHOWN_MS = 8000;
const MOST_SHOWN = 2;
const REMEMBERED = 100;
const TOLD = `naus-told-${document.getElementById("page").dataset.campaign}`;

const panel = document.getElementById("notices");
const arrivals = document.getElementById("arrivals");
const chosen = (choice) => Boolean(localStorage.getItem(`naus-${choice}`));
let fading;
let audio;

function markRead(uids) {
  const body = new URLSearchParams(uids.map((uid) => ["notice", uid]));
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1]);
  fetch(panel.dataset.read, { method: "POST", body, keepalive: true, headers: { "HX-Request": "true" } }).catch(() => {});
}

// Two notes for a turn, and one for anything else.
function chime(isTurn) {
  if (audio?.state !== "running") return;
  for (const [order, pitch] of (isTurn ? [587, 880] : [660]).entries()) {
    const start = audio.currentTime + order * 0.16;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

function alertTo(isTurn) {
  if (chosen("sound")) chime(isTurn);
  if (chosen("vibration") && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(isTurn ? [120, 80, 120] : 120);
}

function show(links) {
  const card = document.createElement("div");
  card.className = "arrival";
  card.innerHTML = '<div class="lines"></div><button class="plain" aria-label="Mark as read">×</button>';
  card.firstChild.append(...links.slice(0, MOST_SHOWN).map((link) => link.cloneNode(true)));
  if (links.length > MOST_SHOWN) card.firstChild.append(`And ${links.length - MOST_SHOWN} more, under the bell.`);
  arrivals.replaceChildren(card);
  clearTimeout(fading);
  fading = setTimeout(() => arrivals.matches(":focus-within") || arrivals.replaceChildren(), SHOWN_MS);
}

function attend() {
  if (document.hidden || "borrowed" in panel.dataset) return;
  const unread = [...panel.querySelectorAll("[data-notice]")];
  const isUnread = (link) => unread.some((each) => each.dataset.notice === link.dataset.notice);
  for (const link of arrivals.querySelectorAll("[data-notice]")) if (!isUnread(link)) link.remove();
  if (!arrivals.querySelector("[data-notice]")) arrivals.replaceChildren();

  const told = (localStorage.getItem(TOLD) ?? "").split(" ");
  const fresh = unread.filter((link) => !told.includes(link.dataset.notice));
  if (!fresh.length) return;
  localStorage.setItem(TOLD, [...fresh.map((link) => link.dataset.notice), ...told].slice(0, REMEMBERED).join(" "));
  alertTo(fresh.some((link) => link.matches(".is-turn")));
  // The fight's own page says these at its head, and a picture shows itself.
  const isPlain = (link) => document.getElementById("whose-turn") && link.matches(".is-turn, .is-fight");
  const isShowing = (link) => link.matches(".is-picture") && document.querySelector(".showing");
  if (fresh.some(isPlain)) markRead(fresh.filter(isPlain).map((link) => link.dataset.notice));
  const news = fresh.filter((link) => !isPlain(link) && !isShowing(link));
  if (news.length) show(news);
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-notice]");
  const dismissed = target.closest(".arrival > button");
  const links = dismissed ? [...arrivals.querySelectorAll("[data-notice]")] : [link].filter(Boolean);
  if (links.length && !("borrowed" in panel.dataset)) markRead(links.map((each) => each.dataset.notice));
  if (dismissed) arrivals.replaceChildren();
});

// A browser lets a page make a sound only once it has been touched.
for (const touch of ["pointerup", "keydown"]) {
  document.addEventListener(touch, () => chosen("sound") && (audio ??= new AudioContext()).resume());
}

const offered = { sound: "AudioContext" in window, vibration: "vibrate" in navigator, awake: "wakeLock" in navigator };
for (const box of panel.querySelectorAll("[data-choice]")) {
  const { choice } = box.dataset;
  box.parentElement.hidden = !offered[choice];
  box.checked = chosen(choice);
  box.addEventListener("change", async () => {
    localStorage.setItem(`naus-${choice}`, box.checked ? "yes" : "");
    stayAwake(chosen("awake"));
    if (choice === "sound" && box.checked) await (audio ??= new AudioContext()).resume();
    if (choice !== "awake" && box.checked) alertTo(false);
  });
}
document.getElementById("alerts").hidden = false;

// A called roll shows itself, but the whole table is waiting on it.
const called = () => document.querySelector("section.prompt.called")?.id;
let lastCalled = called();
document.addEventListener("naus:refreshed", () => {
  if (called() && called() !== lastCalled) alertTo(true);
  lastCalled = called();
});

document.addEventListener("naus:refreshed", attend);
document.addEventListener("visibilitychange", attend);
stayAwake(chosen("awake"));
setTimeout(attend, 300); // a live region is not read out if it is filled as the page loads
