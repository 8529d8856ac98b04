// What the engine, clang and the timer hand to each other. The first types mirror crates/engine/src/data/bench.rs.

export interface Workload {
  trip_count: number;
  iterations: number;
  share: number | null;
  orders: number;
  may_be_learnt: boolean;
  arguments: [string, string][];
  arrays: { name: string; start: number; origin: number; element_size: number }[];
  data: Uint8Array;
}

export interface Bench {
  scalar: string;
  vector: string;
  lines: { id: string; recipe: string | null }[];
  storage: string | null;
  function: string;
  pointer_bytes: number;
  is_wasm64: boolean;
  vf: number;
  uf: number;
  random: Workload[];
  sorted: Workload[];
}

export type Result<Value> = { Ok: Value } | { Err: string };

export interface Both<Value> {
  scalar: Value;
  vector: Value;
}

export type Sources = Pick<Bench, "scalar" | "vector" | "storage" | "is_wasm64">;

export interface Compiled extends Both<number[]> {
  assembly: string;
}

export interface Race {
  programs: Both<number[]>;
  workloads: Workload[];
  pointerBytes: number;
  isWasm64: boolean;
}

/** For each workload, the nanoseconds for a call in each round. */
export type Rounds = Both<number[]>[];

export function unwrap<Value>(result: Result<Value>): Value {
  if ("Err" in result) throw new Error(result.Err);
  return result.Ok;
}

/** See `bench` in crates/web/src/extras.rs. */
export function readBench(bytes: Uint8Array): Bench {
  let at = bytes.indexOf(10) + 1;
  const bench = unwrap(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))) as Result<Bench>);
  const lengths = new DataView(bytes.buffer, bytes.byteOffset);
  for (const workload of [...bench.random, ...bench.sorted]) {
    const end = at + 4 + lengths.getUint32(at, true);
    workload.data = bytes.slice(at + 4, end);
    at = end;
  }
  return bench;
}
