// Keeps the screen on. Browsers offer this only over HTTPS, and let go of it whenever the page is hidden.

let wanted = false;
let lock = null;

async function settle() {
  const held = lock;
  lock = null;
  await held?.release();
  if (wanted && !document.hidden) lock = await navigator.wakeLock?.request("screen").catch(() => null);
}

export function stayAwake(choice) {
  wanted = choice;
  settle();
}

document.addEventListener("visibilitychange", settle);
