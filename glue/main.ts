import { startSpareWorker } from "./glue.js";
import start from "./page.js";
import { watchStart } from "./start";

// The engine is the largest download, and would otherwise wait until the page has drawn itself once.
startSpareWorker("./engine-worker.js");
watchStart(start());
