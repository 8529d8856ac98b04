/** A worker that answers one question at a time. It starts when it is first needed, and again after it has died. */
export class Channel {
  #worker: Worker | undefined;
  #reject: ((reason: string) => void) | undefined;

  constructor(private readonly script: string) {}

  start(): Worker {
    this.#worker ??= new Worker(this.script, { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message || "it could not be loaded");
    };
    return this.#worker;
  }

  /** The worker's answer is a string. A number that it sends before that goes to `onProgress`. */
  ask(question: string, onProgress?: (done: number) => void): Promise<string> {
    return new Promise((resolve, reject) => {
      const worker = this.start();
      this.#reject = reject;
      worker.onmessage = ({ data }: MessageEvent<string | number>) =>
        typeof data === "string" ? resolve(data) : onProgress?.(data);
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
