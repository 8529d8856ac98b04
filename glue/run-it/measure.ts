// One measurement: inputs from the engine, programs from clang, and times from a worker that runs them.

import { Channel } from "../channel";
import { type Bench, type Both, type Compiled, type Race, type Result, type Rounds, readBench, unwrap } from "./bench";

export interface Point extends Both<number> {
  share: number;
  /** By what part the median round was slower than the best. */
  noise: number;
}

/** Times are in nanoseconds for an iteration of the scalar loop. */
export interface Measurement {
  bench: Bench;
  assembly: string;
  random: Point[];
  sorted: Point[];
}

/** How long a step may go on without a sign of life. */
const PATIENCE_S = { engine: 120, clang: 120, timer: 20 };
const beside = (file: string): Channel => new Channel(new URL(file, import.meta.url).href);
const CHANNELS = { engine: beside("extras-worker.js"), clang: beside("../clang-worker.js"), timer: beside("timer-worker.js") };
const FAILURES = {
  engine: "The engine could not make the inputs",
  clang: "Clang could not be run",
  timer: "The loop could not be timed",
};

async function ask<Answer>(
  name: keyof typeof CHANNELS,
  question: unknown,
  signal: AbortSignal,
  onProgress?: (percent: number) => void,
): Promise<Answer> {
  signal.throwIfAborted();
  const channel = CHANNELS[name];
  const stop = (): void => channel.stop("it was stopped");
  const wait = () => setTimeout(() => channel.stop(`it gave no sign of life for ${PATIENCE_S[name]} s`), PATIENCE_S[name] * 1000);
  let deadline = wait();
  signal.addEventListener("abort", stop);
  try {
    return (await channel.ask(question, (percent) => {
      clearTimeout(deadline);
      deadline = wait();
      onProgress?.(percent);
    })) as Answer;
  } catch (cause) {
    throw new Error(`${FAILURES[name]}: ${String(cause)}.`, { cause });
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", stop);
    // Only clang is costly to load again.
    if (name !== "clang") stop();
  }
}

export async function measure(question: Uint8Array, signal: AbortSignal, say: (doing: string) => void): Promise<Measurement> {
  say("Making the inputs…");
  const bench = readBench(await ask<Uint8Array>("engine", question, signal));

  say("Compiling…");
  const { scalar, vector, storage, is_wasm64 } = bench;
  const job = JSON.stringify({ sources: { scalar, vector, storage, is_wasm64 } });
  const loading = (percent: number): void => say(percent < 100 ? `Loading clang… ${percent}%` : "Compiling…");
  const answer = JSON.parse(await ask<string>("clang", job, signal, loading)) as Result<Result<Compiled>>;
  if ("Err" in answer) throw new Error(`${FAILURES.clang}: ${answer.Err}.`);
  const compiled = unwrap(answer.Ok);

  say("Timing…");
  const workloads = [...bench.random, ...bench.sorted];
  const race: Race = { programs: compiled, workloads, pointerBytes: bench.pointer_bytes, isWasm64: is_wasm64 };
  const rounds = unwrap(await ask<Result<Rounds>>("timer", race, signal, (percent) => say(`Timing… ${percent}%`)));
  const points = workloads.map(({ share, iterations }, at) => point(share ?? 1, iterations, rounds[at] ?? { scalar: [], vector: [] }));
  return { bench, assembly: compiled.assembly, random: points.splice(0, bench.random.length), sorted: points };
}

function point(share: number, iterations: number, { scalar, vector }: Both<number[]>): Point {
  const best = (times: number[]): number => Math.min(...times);
  const noise = (times: number[]): number => (times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0) / best(times) - 1;
  return { share, scalar: best(scalar) / iterations, vector: best(vector) / iterations, noise: Math.max(noise(scalar), noise(vector)) };
}
