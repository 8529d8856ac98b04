/** What the first worker of a script has compiled, so that later ones start at once. By their scripts. */
const modules = new Map<string, WebAssembly.Module>();
const spareWorkers = new Map<string, Worker>();

function spawn(script: string): Worker {
  const worker = new Worker(script, { type: "module" });
  if (modules.has(script)) worker.postMessage(modules.get(script));
  worker.addEventListener("message", (event) => {
    if (!(event.data instanceof WebAssembly.Module)) return;
    modules.set(script, event.data);
    event.stopImmediatePropagation();
  });
  return worker;
}

/**
 * Starts a worker for the next channel of this script, and gives the means to make it fetch its WebAssembly. If it
 * fails meanwhile, that channel starts its own.
 */
export function startSpareWorker(script: string): () => void {
  const worker = spawn(script);
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    spareWorkers.delete(script);
  };
  spareWorkers.set(script, worker);
  return () => worker.postMessage(null);
}

/** A worker that answers one question at a time. It starts when it is first needed, and again after it has died. */
export class Channel {
  #worker: Worker | undefined;
  #reject: ((reason: string) => void) | undefined;

  constructor(private readonly script: string) {}

  start(): Worker {
    this.#worker ??= spareWorkers.get(this.script) ?? spawn(this.script);
    spareWorkers.delete(this.script);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message || "it could not be loaded");
    };
    return this.#worker;
  }

  /** A number that the worker sends before its answer goes to `onProgress`. */
  ask<Message>(question: Message, onProgress?: (done: number) => void): Promise<Message> {
    return new Promise((resolve, reject) => {
      const worker = this.start();
      this.#reject = reject;
      worker.onmessage = ({ data }: MessageEvent<Message | number>) =>
        typeof data === "number" ? onProgress?.(data) : resolve(data);
      worker.postMessage(question);
    });
  }

  /** Ends the worker. A question that it has not answered fails with `reason`. */
  stop(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#reject?.(reason);
  }
}
