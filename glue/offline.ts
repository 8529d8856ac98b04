/** Keeps the site for use offline. `onUpdate` is called when a newer release has been fetched. */
export async function workOffline(onUpdate: () => void): Promise<void> {
  // Browsers offer service workers to secure origins only.
  if (!("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("offline.js");
  const check = (): void => {
    if (registration.waiting && navigator.serviceWorker.controller) onUpdate();
  };
  const watch = (): void => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
}

/** Reloads the page as the newer release. The URL holds the view, so nothing is lost. */
export async function takeUpdate(): Promise<void> {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}
