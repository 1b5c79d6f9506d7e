// Typing real dice: the focus goes to the first box, moves on by itself, and comes back afterwards.

let awaited = null;
let returnTo = null;

document.addEventListener("naus:paused", ({ detail }) => {
  awaited = detail;
  if (!document.activeElement.closest(".prompt, body:focus")) returnTo = document.activeElement;
});

// Only a prompt of one's own making takes the focus. One from the referee must not interrupt typing.
document.addEventListener("naus:refreshed", () => {
  const prompt = document.getElementById(`prompt-${awaited}`);
  if (prompt) {
    prompt.querySelector(".face, button").focus();
    awaited = null;
  } else if (returnTo && !awaited && !document.querySelector("section.prompt")) {
    if (document.activeElement === document.body) returnTo.focus({ preventScroll: true });
    returnTo = null;
  }
});

// A face is whole once no further digit could fit on the die. A d10 shows 0 for 10, and percentile dice 00 or 07.
function whole(box) {
  const face = Number(box.value);
  const sides = Number(box.dataset.sides);
  if ((sides === 10 && box.value === "0") || (sides === 100 && /^0\d$/.test(box.value))) return true;
  return face >= 1 && face <= sides && face * 10 > sides;
}

document.addEventListener("input", ({ target: box }) => {
  if (!box.matches(".face") || !whole(box)) return;
  const empty = [...box.form.querySelectorAll(".face")].find((other) => !other.value);
  if (empty) empty.focus();
  else box.form.requestSubmit();
});
