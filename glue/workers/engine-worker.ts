import start, { answer } from "./engine.js";
import { serve } from "./serve";

const started = start();

serve(async (question) => {
  await started;
  return answer(question);
});
