import start from "./course.js";
import { compilePacked } from "./packed";
import { watchStart } from "./start";

const compiled = compilePacked(new URL("course_bg.wasm.xz", import.meta.url));
watchStart(compiled.then((module) => start({ module_or_path: module })));
