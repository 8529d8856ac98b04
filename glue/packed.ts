import { XzReadableStream } from "xz-decompress";

/** Compiles a module as it arrives. Most hosts offer only gzip, which makes it a third larger than xz does. */
export async function compilePacked(address: URL): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(address);
  if (!ok || !body) throw new Error(`${address.pathname} could not be fetched: status ${status}`);
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}
