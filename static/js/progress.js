// Shows how far a long import has got: first the upload, and then what the server says that it is doing.

const PATIENCE_MS = 400; // a quick one shows nothing
const POLL_MS = 400;

let watch = "";
let timer;

function show(meter, words, done, total) {
  meter.hidden = false;
  meter.querySelector("span").textContent = words;
  const bar = meter.querySelector("progress");
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

async function poll(meter, asking) {
  const headers = { "Naus-Watch": asking, "HX-Request": "true" };
  const said = await fetch(meter.dataset.progress, { headers }).then((reply) => reply.json()).catch(() => ({}));
  if (asking !== watch) return;
  if (said.total) show(meter, `${said.doing} ${said.done.toLocaleString()} of ${said.total.toLocaleString()}`, said.done, said.total);
  else if (!meter.dataset.sending) show(meter, said.doing ?? "Working");
  timer = setTimeout(poll, POLL_MS, meter, asking);
}

const meterOf = (form) => form.querySelector?.("[data-progress]");

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (!meterOf(target)) return;
  watch = detail.headers["Naus-Watch"] = crypto.getRandomValues(new Uint32Array(2)).join("");
  timer = setTimeout(poll, PATIENCE_MS, meterOf(target), watch);
});

document.addEventListener("htmx:xhr:progress", ({ target, detail: { loaded, total } }) => {
  const meter = meterOf(target);
  if (!meter || !watch) return;
  meter.dataset.sending = loaded < total ? "yes" : "";
  if (loaded < total) show(meter, "Sending the file", loaded, total);
});

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
  if (!meterOf(target)) return;
  watch = "";
  clearTimeout(timer);
  // The next page takes a moment too.
  if (xhr.getResponseHeader("HX-Redirect") && !meterOf(target).hidden) show(meterOf(target), "Nearly there");
  else meterOf(target).hidden = true;
});
