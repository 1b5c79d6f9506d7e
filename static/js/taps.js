// Shows the card for a tap on live text beside the words, so that the referee keeps their place.

const GAP = 8;

const card = document.createElement("section");
card.id = "tap-card";
card.className = "card stack";
card.setAttribute("popover", "auto");
card.tabIndex = -1;
card.setAttribute("aria-label", "From the text");
document.body.append(card);

let latest;

// Below the words if it fits, else above, and always on the screen.
function place(words) {
  const below = words.bottom + GAP;
  const top = below + card.offsetHeight < innerHeight ? below : words.top - GAP - card.offsetHeight;
  const left = Math.min(words.left, document.documentElement.clientWidth - card.offsetWidth - GAP);
  card.style.top = `${Math.max(top, GAP) + scrollY}px`;
  card.style.left = `${Math.max(left, GAP)}px`;
  card.style.maxHeight = `${innerHeight - Math.max(top, GAP) - GAP}px`;
}

async function open(link) {
  latest = link;
  const words = link.getBoundingClientRect();
  const reply = await fetch(link.href).catch(() => null);
  const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
  const tapped = page && page.getElementById("tapped");
  if (latest !== link) return;
  if (tapped) card.replaceChildren(...tapped.children);
  else card.innerHTML = '<p class="problem" role="alert">That did not open. Check that you are online and signed in.</p>';
  htmx.process(card);
  card.style.maxHeight = "";
  card.showPopover();
  place(words);
  card.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.tap");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(link);
});

card.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status >= 200 && xhr.status < 300) card.hidePopover();
});

// Tabbing out of the card closes it, and goes on from the words.
card.addEventListener("keydown", (event) => {
  const controls = [...card.querySelectorAll("button:enabled, input:not([type=hidden]), textarea")];
  const ends = event.shiftKey ? [card, controls[0]] : [controls.at(-1) ?? card];
  if (event.key !== "Tab" || !ends.includes(event.target)) return;
  event.preventDefault();
  card.hidePopover();
  latest.focus();
});
