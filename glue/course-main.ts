import start from "./course.js";
import { watchStart } from "./start";

watchStart(start());
