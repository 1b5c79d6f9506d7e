// Pasting pictures, pinning rooms on them, and the one that the referee has just put on this screen.

const MB = 1024 * 1024;
const PUT_AWAY = `naus-put-away-${document.getElementById("page").dataset.campaign}`;
const REMEMBERED = 20;

const putAway = () => (localStorage.getItem(PUT_AWAY) ?? "").split(" ");

function uncover() {
  const showing = document.querySelector(".showing");
  if (showing) showing.hidden = putAway().includes(showing.id);
}

document.addEventListener("naus:refreshed", uncover);
uncover();

// A file past the limit is refused before it is sent.
function weigh(box) {
  const largest = Number(box.dataset.largest);
  const tooLarge = box.files[0]?.size > largest;
  box.form.querySelector(".problem")?.remove(); // it was about another file
  box.setCustomValidity(tooLarge ? `That is larger than ${largest / MB} MB, which is the limit.` : "");
  if (tooLarge) box.reportValidity();
}

document.addEventListener("change", ({ target }) => target.matches("[data-largest]") && weigh(target));

// To the page that has the focus, or whose form is open; or else to the first.
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  const isForABox = types.includes("text/plain") && event.target.closest?.("input, textarea");
  if (isForABox || !files[0]?.type.startsWith("image/")) return;
  const nearest = event.target.closest?.("section")?.querySelector(".add-picture");
  const form = nearest ?? document.querySelector("details[open] > .add-picture") ?? document.querySelector(".add-picture");
  if (!form) return;
  event.preventDefault();
  form.closest("details").open = true;
  form.elements.file.files = files;
  weigh(form.elements.file);
  form.requestSubmit();
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.status === 200 && requestConfig.elt.matches(".add-picture")) requestConfig.elt.reset();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-put-away]")) {
    localStorage.setItem(PUT_AWAY, [event.target.closest(".showing").id, ...putAway()].slice(0, REMEMBERED).join(" "));
    return uncover();
  }
  const image = event.target.closest(".image");
  const pinning = image?.closest("figure")?.querySelector("details[open] .pinning");
  if (!pinning || !event.detail) return;
  event.preventDefault();
  const { left, top, width, height } = image.querySelector("img").getBoundingClientRect();
  const hundredths = (part) => Math.min(Math.max(Math.round(100 * part), 0), 100);
  pinning.elements.across.value = hundredths((event.clientX - left) / width);
  pinning.elements.down.value = hundredths((event.clientY - top) / height);
  pinning.requestSubmit();
});
