// Buttons that copy a box's text, or print the page.

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const box = document.getElementById(button.dataset.copy);
  box.select();
  // The clipboard is offered only over HTTPS, which a laptop on a home network is not.
  const copied = navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  if ((await copied) || document.execCommand("copy")) button.textContent = "Copied";
});
