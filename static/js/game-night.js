// The game night's hour is the referee's own. Someone in another time zone is told theirs too.

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
const inWords = (moment, timeZone) =>
  moment.toLocaleString("en-GB", { weekday: "long", hour: "2-digit", minute: "2-digit", timeZone });

function attend() {
  for (const box of document.querySelectorAll("#game-night [name=zone]")) box.value = here;
  for (const hint of document.querySelectorAll("[data-moment]")) {
    const moment = new Date(hint.dataset.moment);
    const mine = inWords(moment, here);
    hint.textContent = mine === inWords(moment, hint.dataset.zone) ? "" : `Where you are, ${mine}.`;
  }
}

document.addEventListener("naus:refreshed", attend);
attend();
