import { compilePacked } from "./packed";
import { watchStart } from "./start";

/** On a slow link the page comes first, and then sets itself up while the engine is on its way. */
async function run(): Promise<unknown> {
  const scripts = Promise.all([import("./glue.js"), import("./page.js")]).then(([glue, page]) => ({
    fetchEngine: glue.startSpareWorker(glue.engineScript()),
    start: page.default,
  }));
  const compiled = compilePacked(new URL("page_bg.wasm.xz", import.meta.url));
  const [module, { fetchEngine, start }] = await Promise.all([compiled, scripts]);
  fetchEngine();
  return start({ module_or_path: module });
}

watchStart(run());
