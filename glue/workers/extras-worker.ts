import { answerWith } from "./answer";
import start, { answer } from "extras.js";

answerWith(new URL("extras_bg.wasm.xz", import.meta.url), start, answer);
