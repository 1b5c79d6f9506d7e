// Keeps the odds on an attack's buttons true to the range, manoeuvre and modifiers chosen above them.

let latest = null;

async function follow(form) {
  latest?.abort();
  latest = new AbortController();
  // No odds are better than wrong ones, if the reply is slow or never comes.
  for (const label of form.querySelectorAll("[data-odds]")) label.textContent = "…";
  const chosen = new URLSearchParams(new FormData(form));
  chosen.delete("csrfmiddlewaretoken");
  chosen.delete("key");
  chosen.set("brief", "");
  const url = `${form.querySelector("[data-odds-from]").dataset.oddsFrom}?${chosen}`;
  const odds = await fetch(url, { headers: { "HX-Request": "true" }, signal: latest.signal })
    .then((reply) => reply.json())
    .catch(() => null);
  if (!odds) return;
  for (const label of form.querySelectorAll("[data-odds]")) {
    label.textContent = odds[label.closest("[data-target]").dataset.target]?.[label.dataset.odds] ?? "";
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches(".attack")) follow(target.form);
});

// A refresh keeps what was chosen, and brings the odds of a plain attack.
document.addEventListener("naus:refreshed", () => {
  latest?.abort();
  const form = document.querySelector("form.attack:has([data-edited])");
  if (form) follow(form);
});
