// Prints, as a JSON array, the log of LLVM's own vectorizer for each file of IR that is named.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";
import { commands } from "@yowasp/clang";

const flags = "-O2 -msimd128 -S -emit-llvm -mllvm -force-vector-width=4 -mllvm -debug-only=loop-vectorize".split(" ");

const logs = [];
for (const path of argv.slice(2)) {
  // This clang has only the WebAssembly back end.
  const source = readFileSync(path, "utf8").replace(/^target .*$|"(target-cpu|target-features|tune-cpu)"="[^"]*"/gm, "");
  const chunks = [];
  const options = { stderr: (bytes) => bytes && chunks.push(Buffer.from(bytes)), fetchProgress: () => undefined };
  await commands.clang([...flags, "loop.ll", "-o", "out.ll"], { "loop.ll": source }, options);
  logs.push(Buffer.concat(chunks).toString());
}
stdout.write(`\n${JSON.stringify(logs)}`);
