import { compilePacked } from "../packed";

type Start = (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;
type Answer = (question: Uint8Array) => Uint8Array<ArrayBuffer>;

/**
 * Answers each question with a binary of the engine, which the first message of any kind fetches. That message may
 * also bring the compiled module, which the first worker of its kind has left with the page: see ../channel.ts.
 */
export function answerWith(address: URL, start: Start, answer: Answer): void {
  let started: Promise<unknown> | undefined;
  const load = async (first: unknown): Promise<unknown> => {
    if (first instanceof WebAssembly.Module) return start({ module_or_path: first });
    const module = await compilePacked(address);
    postMessage(module);
    return start({ module_or_path: module });
  };
  // A failure reaches the page as the worker's error.
  onmessage = ({ data }: MessageEvent<unknown>) => {
    started ??= load(data);
    const reply = (): void => {
      if (!(data instanceof Uint8Array)) return;
      const bytes = answer(data);
      postMessage(bytes, [bytes.buffer]);
    };
    started.then(reply).catch(reportError);
  };
}
