// Compiles the two modules that Run it times.

import { Exit, type Tree, commands } from "@yowasp/clang";
import type { Compiled, Result, Sources } from "../../run-it/bench";

const CODE = "-O2 -msimd128 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-discard-value-names -w".split(" ");
/** What the loop never gets to may call functions that are not there. */
const LINKING = ["-nostartfiles", "-Wl,--no-entry,--export=vplan_call,--export=vplan_global,--allow-undefined,--strip-debug"];

export async function compileToWasm({ scalar, vector, storage, is_wasm64 }: Sources): Promise<Result<Compiled>> {
  // There is a C library only for wasm32.
  const target = is_wasm64 ? ["--target=wasm64", "-nostdlib"] : ["--target=wasm32-wasip1"];
  const files: Tree = { "scalar.ll": scalar, "vector.ll": vector, "storage.ll": storage ?? "" };
  let log = "";
  const print = (bytes: Uint8Array | null): void => void (log += new TextDecoder().decode(bytes ?? undefined));
  const clang = async (...flags: string[]): Promise<Uint8Array> => {
    const options = { stdout: print, stderr: print, decodeASCII: false };
    return (await commands.clang([...target, ...CODE, ...flags, "-o", "output"], files, options))?.output as Uint8Array;
  };
  const link = async (file: string): Promise<number[]> => [...(await clang(...LINKING, file, ...(storage ? ["storage.ll"] : [])))];
  try {
    const assembly = new TextDecoder().decode(await clang("-S", "-fverbose-asm", "vector.ll"));
    return { Ok: { scalar: await link("scalar.ll"), vector: await link("vector.ll"), assembly } };
  } catch (error) {
    const said = /error: (.*)/.exec(log)?.[1] ?? (error instanceof Exit ? log : String(error));
    return { Err: `Clang cannot compile this for WebAssembly: ${said}` };
  }
}
