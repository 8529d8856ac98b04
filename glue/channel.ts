const spawn = (script: string): Worker => new Worker(script, { type: "module" });

/** By their scripts. */
const spareWorkers = new Map<string, Worker>();

/** Starts a worker for the next channel of this script. If it fails meanwhile, that channel starts its own. */
export function startSpareWorker(script: string): void {
  const worker = spawn(script);
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    spareWorkers.delete(script);
  };
  spareWorkers.set(script, worker);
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
