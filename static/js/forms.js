// Sends forms in place, so that a refusal, a lost connection or an expired sign-in never costs what was typed.

const DOUBLE_TAP_MS = 350;
const RESULT_MS = 12000;
const THE_PAGE = "<!--the page-->"; // in a reply, between its result and what has changed
const FIELDS = "input:not([type=hidden]), select, textarea";

const results = document.getElementById("results");
let last = { at: 0 };
let fading;
let awaited = null;
let answered = null;
let unsent = 0;
let replaying = false;
const waiting = [];
const sending = new WeakMap(); // for each form, the button whose request is on its way

function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
}

function toast(html, fades) {
  clearTimeout(fading);
  results.innerHTML = html;
  htmx.process(results);
  if (fades) fading = setTimeout(() => results.matches(":hover, :focus-within") || results.replaceChildren(), RESULT_MS);
}

function problem(text) {
  return `<div class="problem" role="alert"><p>${text}</p></div>`;
}

// No tap is dropped unsaid.
function noteUnsent() {
  const count = unsent;
  unsent = 0;
  if (!count) return "";
  return count === 1 ? "The tap after that one was not sent." : `The ${count} taps after that one were not sent.`;
}

function complain(form, html) {
  unsent += waiting.splice(0).length;
  if (unsent) html = html.replace("</div>", `<p>${noteUnsent()}</p></div>`);
  if (form.matches(".stepper, .wares, .counts") || !form.querySelector(FIELDS)) return toast(html, true);
  form.dataset.dirty ??= "0";
  form.insertAdjacentHTML("beforeend", html);
  form.lastElementChild.scrollIntoView({ block: "nearest" });
}

// In the order in which they were tapped. htmx learns which button it was from the click.
function sendNext() {
  while (waiting.length && !waiting[0].isConnected) unsent += waiting.splice(0, 1).length;
  if (!waiting.length || waiting[0].form.matches(".htmx-request")) return;
  const next = waiting[0];
  const before = waiting.length;
  replaying = true;
  next.click();
  replaying = false;
  if (waiting.length === before) unsent += waiting.splice(0).length; // the page would not take it
}

// Let the next refresh have the form.
function release(form) {
  delete form.dataset.dirty;
  for (const box of form.querySelectorAll("[data-edited]")) delete box.dataset.edited;
}

function renew(form) {
  if (form.elements.key) form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  delete form.dataset.paused;
}

// The request is spent: take a new key, and release the form unless more was typed meanwhile.
function settle(form) {
  renew(form);
  if (!form.matches(".sticky") && form.dataset.dirty === form.dataset.sent) release(form);
  form.closest("details[data-fold]")?.removeAttribute("open");
  // Whatever was refused beside it has been settled another way.
  form.parentElement?.querySelectorAll(":scope > form:has(> .problem)").forEach(release);
}

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  last = { at: 0 }; // the next tap is for something new
  target.dataset.edited = "";
  target.form.dataset.dirty = Number(target.form.dataset.dirty ?? 0) + 1;
});

function questions() {
  return [...document.querySelectorAll("section.prompt")].map((prompt) => prompt.id.replace("prompt-", ""));
}

async function fetchResult(uid, query = "") {
  const reply = await fetch(`${document.getElementById("page").dataset.campaign}result/${uid}/${query}`);
  if (reply.status !== 200) return;
  // If it was withdrawn, what was typed for it stays, to be sent again.
  const withdrawn = reply.headers.has("Naus-Withdrawn");
  document.querySelectorAll(`form[data-paused="${uid}"]`).forEach(withdrawn ? renew : settle);
  toast(await reply.text(), !withdrawn);
}

// Someone else may give the last answer to one's own action, and any question may be withdrawn.
let asked = questions();
document.addEventListener("naus:refreshed", () => {
  const isGone = (uid) => !document.querySelector(`#prompt-${uid}, #waiting-${uid}`);
  for (const uid of asked.filter(isGone)) if (uid !== awaited && uid !== answered) fetchResult(uid, "?withdrawn");
  asked = questions();
  if (!awaited || !isGone(awaited)) return;
  fetchResult(awaited, "?awaited");
  awaited = null;
});

// A form can go from under someone who is typing in it, as when a boast is sealed during a raise.
document.addEventListener("naus:refreshed", ({ detail: { orphans } }) => {
  for (const text of orphans) {
    const notice = document.createElement("div");
    notice.className = "result";
    notice.innerHTML = '<p class="lines"></p><button class="plain" data-dismiss>Dismiss</button>';
    notice.firstChild.textContent = `That form is no longer needed. You had typed: ${text}`;
    document.getElementById("rescued").append(notice);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches(".instant") && (target.value || target.matches("select, [maxlength]"))) target.form.requestSubmit();
});

// Runs ahead of htmx.
document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    // Signing in again in another tab changes the token.
    if (form.elements.csrfmiddlewaretoken && csrfToken()) form.elements.csrfmiddlewaretoken.value = csrfToken();
    // A quick server answers between two taps, so the request key alone would not make them one.
    const tap = `${form.id} ${event.submitter?.value}`;
    const counts = form.matches(".wares, .counts:not([data-dirty]), .stepper:not([data-dirty])"); // each tap is one more purchase, or one more HP
    const doubled = tap === last.tap && event.timeStamp - last.at < DOUBLE_TAP_MS && !last.repeats;
    const queued = waiting[0] === event.submitter && replaying;
    const busy = form.matches(".htmx-request") || (counts && waiting.length > 0 && !queued);
    if (queued) waiting.shift();
    if (!doubled && !busy) {
      last = { tap, at: event.timeStamp, repeats: counts || !event.submitter };
      sending.set(form, event.submitter);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (!busy || !event.submitter || form.closest(".prompt")) return;
    if (counts) waiting.push(event.submitter);
    else if (event.submitter !== sending.get(form)) unsent += 1;
  },
  true,
);

document.addEventListener("htmx:beforeRequest", ({ target: form }) => {
  form.querySelector(":scope > .problem")?.remove();
  if (form.dataset.dirty) form.dataset.sent = form.dataset.dirty;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = detail.isError = false;
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const form = requestConfig.elt;
  const paused = xhr.getResponseHeader("Naus-Paused");
  const done = xhr.getResponseHeader("Naus-Done");
  const [result, html] = xhr.responseText.split(THE_PAGE);
  if (xhr.getResponseHeader("HX-Redirect")) return;
  if (paused) {
    form.dataset.paused = paused;
    awaited = paused;
    form.closest(":popover-open")?.hidePopover();
    unsent += waiting.splice(0).length;
    toast(unsent ? problem(noteUnsent()) : "");
    document.dispatchEvent(new CustomEvent("naus:paused", { detail: paused }));
  } else if (xhr.status >= 200 && xhr.status < 300) {
    if (done === awaited) awaited = null;
    answered = done;
    for (const spent of [form, ...document.querySelectorAll(`form[data-paused="${done}"]`)]) settle(spent);
    const told = form.closest(".quiet") ? "" : result;
    toast(unsent ? told + problem(noteUnsent()) : told, true);
    setTimeout(sendNext);
  } else if (xhr.getResponseHeader("Naus-Withdrawn")) {
    toast(xhr.responseText, false); // its question is about to leave the page
  } else if (xhr.status >= 400 && xhr.responseText.startsWith('<div class="problem"')) {
    complain(form, xhr.responseText);
  } else {
    const cause = xhr.status ? "The server could not do that." : "No reply came.";
    complain(form, problem(`${cause} Try again: it will not be done twice.`));
    form.dataset.dirty ??= "0"; // keeps its request key through any refresh
    return;
  }
  if (!html) return document.dispatchEvent(new Event("naus:stale"));
  // Once the other scripts have heard of the reply, and before any tap that is waiting is sent.
  const detail = { html, from: requestConfig.headers["Naus-Page"] };
  queueMicrotask(() => document.dispatchEvent(new CustomEvent("naus:replied", { detail })));
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismiss], #results > .problem")) target.closest(".result, .problem").remove();
  if (target.matches("[data-select]")) target.select();
});
