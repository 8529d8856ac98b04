// Runs clang. The types mirror crates/web/src/state/code/clang.rs.

import { recoverFrom, tidyDownloads } from "./downloads";
import { Exit, commands } from "@yowasp/clang";
import { serve } from "../serve";
import { HEADERS } from "./headers";
import { compileToWasm } from "./webassembly";
import type { Sources } from "../../run-it/bench";

interface Job {
  command: "clang" | "clang++";
  flags: string[];
  file: string;
  text: string;
  /** The text of lanes.h. */
  header: string | null;
}

interface Compilation {
  output: string | null;
  log: string;
}

const OUTPUT = "output.ll";
let isLoaded = false;

/** Reports each new percentage as a number. */
async function load(): Promise<void> {
  let reported = -1;
  // Without arguments it fetches, and runs nothing.
  await commands.clang(undefined, {}, {
    fetchProgress({ doneLength, totalLength }) {
      const percent = Math.floor((100 * doneLength) / totalLength);
      if (percent !== reported) postMessage((reported = percent));
    },
  });
  isLoaded = true;
  void tidyDownloads();
}

async function compile({ command, flags, file, text, header }: Job): Promise<Compilation> {
  const decoder = new TextDecoder();
  let log = "";
  const print = (bytes: Uint8Array | null): void => {
    if (bytes) log += decoder.decode(bytes, { stream: true });
  };
  try {
    const options = { stdout: print, stderr: print, decodeASCII: false };
    const inputs = { ...HEADERS, ...(header === null ? {} : { "lanes.h": header }), [file]: text };
    const files = await commands[command]([...flags, file, "-o", OUTPUT], inputs, options);
    const output = files?.[OUTPUT];
    return { output: output instanceof Uint8Array ? new TextDecoder().decode(output) : null, log };
  } catch (error) {
    return { output: null, log: error instanceof Exit ? log : `${log}\nerror: clang crashed (${String(error)})` };
  }
}

serve(async (question) => {
  try {
    if (!isLoaded) await load();
  } catch (error) {
    const cause = await recoverFrom(error);
    return JSON.stringify({ Err: (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, "") });
  }
  const job = JSON.parse(question) as Job | { sources: Sources };
  return JSON.stringify({ Ok: await ("sources" in job ? compileToWasm(job.sources) : compile(job)) });
});
