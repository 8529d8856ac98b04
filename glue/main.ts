import start from "./page.js";
import { watchStart } from "./start";

watchStart(start());
