// Sends forms in place, so that a refusal, a lost connection or an expired sign-in never costs what was typed.

const DOUBLE_TAP_MS = 350;
const RESULT_MS = 12000;
const FIELDS = "input:not([type=hidden]), select, textarea";

const results = document.getElementById("results");
let last = { at: 0 };
let fading;

function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
}

function toast(html, fades) {
  clearTimeout(fading);
  results.innerHTML = html;
  htmx.process(results);
  if (fades) fading = setTimeout(() => results.matches(":hover, :focus-within") || results.replaceChildren(), RESULT_MS);
}

function complain(form, html) {
  if (form.matches(".stepper") || !form.querySelector(FIELDS)) return toast(html, true);
  form.dataset.dirty ??= "0";
  form.insertAdjacentHTML("beforeend", html);
  form.lastElementChild.scrollIntoView({ block: "nearest" });
}

// The request is spent: take a new key, and let the next refresh have the form unless more was typed meanwhile.
function settle(form) {
  if (form.elements.key) form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (!form.matches(".sticky") && form.dataset.dirty === form.dataset.sent) delete form.dataset.dirty;
  delete form.dataset.paused;
  form.closest("details[data-fold]")?.removeAttribute("open");
}

document.addEventListener("input", ({ target }) => {
  if (target.form) target.form.dataset.dirty = Number(target.form.dataset.dirty ?? 0) + 1;
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches(".instant") && (target.value || target.matches("select"))) target.form.requestSubmit();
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
    const doubled = tap === last.tap && event.timeStamp - last.at < DOUBLE_TAP_MS && !last.repeats;
    if (doubled) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { tap, at: event.timeStamp, repeats: form.matches(".stepper:not([data-dirty])") || !event.submitter };
    }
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
  if (xhr.getResponseHeader("HX-Redirect")) return;
  if (paused) {
    form.dataset.paused = paused;
    form.closest(":popover-open")?.hidePopover();
    toast("");
    document.dispatchEvent(new CustomEvent("naus:paused", { detail: paused }));
  } else if (xhr.status >= 200 && xhr.status < 300) {
    for (const spent of [form, ...document.querySelectorAll(`form[data-paused="${done}"]`)]) settle(spent);
    toast(form.closest(".quiet") ? "" : xhr.responseText, true);
  } else if (xhr.status >= 400 && xhr.responseText.startsWith('<div class="problem"')) {
    complain(form, xhr.responseText);
  } else {
    const cause = xhr.status ? "The server could not do that." : "No reply came.";
    complain(form, `<div class="problem" role="alert"><p>${cause} Try again: it will not be done twice.</p></div>`);
    form.dataset.dirty ??= "0"; // keeps its request key through any refresh
    return;
  }
  document.dispatchEvent(new Event("naus:stale"));
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismiss], #results > .problem")) results.replaceChildren();
  if (target.matches("[data-select]")) target.select();
});
