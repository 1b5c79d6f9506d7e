// Whoever signs in next must not find the last player's offline copy.

window.caches?.delete("naus-offline");
for (const worker of (await navigator.serviceWorker?.getRegistrations()) ?? []) worker.unregister();
