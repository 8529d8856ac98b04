// Starts the page's WebAssembly, which does the rest.

import start from "./page.js";

start().catch((error: unknown) => {
  const message = document.createElement("p");
  message.className = "loading";
  message.role = "alert";
  message.textContent = `VPlan Explorer could not start (${String(error)}). It needs WebAssembly. Reload to try again.`;
  document.body.replaceChildren(message);
});
