import { answerWith } from "./answer";
import start, { answer } from "engine.js";

answerWith(new URL("engine_bg.wasm.xz", import.meta.url), start, answer);
