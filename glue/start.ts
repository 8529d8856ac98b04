/** Says so if a page's WebAssembly, which does all else, cannot be started. */
export function watchStart(started: Promise<unknown>): void {
  started.catch((error: unknown) => {
    const message = document.createElement("p");
    message.className = "loading";
    message.role = "alert";
    message.textContent = `VPlan Explorer could not start (${String(error)}). It needs WebAssembly. Reload to try again.`;
    document.body.replaceChildren(message);
  });
}
