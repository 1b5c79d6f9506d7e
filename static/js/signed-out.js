// Whoever signs in next must not find the last player's offline copy, or a referee's unsaved map.

for (const key of Object.keys(localStorage)) if (key.startsWith("naus-draft ")) localStorage.removeItem(key);
window.caches?.delete("naus-offline");
for (const worker of (await navigator.serviceWorker?.getRegistrations()) ?? []) worker.unregister();
