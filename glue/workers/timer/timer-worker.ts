// Times the two programs of Run it, in turns. It reports its progress in percent.

import type { Race, Result, Rounds } from "../../run-it/bench";
import { Images } from "./images";
import { Program } from "./program";

/** In the first rounds, the browser may not yet have made its best code. They do not count. */
const [WARM_UP, ROUNDS] = [1, 7];
const SAMPLE_MS = 1;
const SAMPLES = 3;
const CODES = ["scalar", "vector"] as const;

let order = 0;

/** A browser's clock may tick only once a millisecond, so a sample goes from one tick to another. */
function sample(call: (order: number) => void): number {
  const before = performance.now();
  let start = before;
  while (start === before) start = performance.now();
  for (let calls = 1; ; calls++) {
    call(order++);
    const elapsed = performance.now() - start;
    if (elapsed >= SAMPLE_MS) return (1e6 * elapsed) / calls;
  }
}

const best = (call: (order: number) => void): number => Math.min(...Array.from({ length: SAMPLES }, () => sample(call)));

async function race({ programs: codes, workloads, pointerBytes, isWasm64 }: Race): Promise<Result<Rounds>> {
  const load = async (code: number[]): Promise<Program | undefined> => Program.of(code, isWasm64).catch(() => undefined);
  const [scalar, vector] = [await load(codes.scalar), await load(codes.vector)];
  if (!scalar || !vector) {
    const need = isWasm64 ? "64-bit addresses, which code that keeps pointers in memory needs here" : "SIMD";
    return { Err: `This browser cannot run the code. It may lack WebAssembly with ${need}.` };
  }
  const programs = { scalar, vector };
  const all = workloads.map((workload) => ({
    images: new Images(workload, pointerBytes),
    times: { scalar: [] as number[], vector: [] as number[] },
    /** Of setting the inputs, and of reading the clock. */
    overheads: [] as number[],
  }));
let running = "";
  try {
    for (let round = -WARM_UP; round < ROUNDS; round++) {
      for (const [at, { images, times, overheads }] of all.entries()) {
        let expected: Uint8Array | undefined;
        for (const code of CODES) {
          running = code;
          programs[code].load(images);
          const results = programs[code].results(images);
          const difference = images.difference((expected ??= results), results);
          if (difference) return { Err: `The vector loop differs from the scalar one in ${difference}, so it was not timed.` };
          const nanoseconds = best(programs[code].caller(true));
          if (round >= 0) times[code].push(nanoseconds);
        }
        overheads.push(best(vector.caller(false)));
postMessage(Math.floor((100 * (round + WARM_UP + at / all.length)) / (WARM_UP + ROUNDS)));
      }
    }
  } catch (error) {
    return { Err: `The ${running} loop crashes: ${error instanceof Error ? error.message : String(error)}.` };
  }
  const rounds = all.map(({ times, overheads }) => {
    const net = (nanoseconds: number): number => nanoseconds - Math.min(...overheads);
    return { scalar: times.scalar.map(net), vector: times.vector.map(net) };
  });
  const isTooShort = rounds.some((times) => Math.min(...times.scalar, ...times.vector) <= 0);
return isTooShort ? { Err: "A call is too short for this browser's clock. The loop needs more iterations." } : { Ok: rounds };
}

onmessage = ({ data }: MessageEvent<Race>) => {
  race(data).then((answer) => postMessage(answer), reportError);
};
