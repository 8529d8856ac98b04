// Takes the place of `fetch` in clang's worker, so it is imported before clang is. The site has clang's files
// compressed, since few hosts compress ones so large, and the browser keeps them once they have arrived.

import { DroppedConnection, resumable } from "./resumable";

/** scripts/assets.sh fills it in. */
declare const CLANG_VERSION: string;

const FOLDER = new URL(`clang-${CLANG_VERSION}/`, location.href).href;
/** What has arrived is kept in pieces of about this size, so that little is lost if the download is cancelled or the tab closed. */
const PIECE_BYTES = 1 << 20;

/** Storage may be turned off, and insecure origins have none. Clang then works as well, but is fetched on each visit. */
const cache = (async () => caches.open(`vplan-clang ${location.href}`))().catch(() => undefined);

/** Whoever reads a response that fails is not told why. */
let failure: unknown;

async function* stored(url: string): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const kept = await cache;
  const whole = await kept?.match(url);
  if (whole) {
    const bytes = new Uint8Array(await whole.arrayBuffer());
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
    return;
  }

  const piece = (offset: number): string => `${url}?from=${offset}`;
  const arrived: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let found; (found = await kept?.match(piece(size))); size += arrived.at(-1)?.length ?? 0) {
    arrived.push(new Uint8Array(await found.arrayBuffer()));
  }
  yield* arrived;
  let unsaved = { offset: size, index: arrived.length };
  for await (const bytes of resumable(url, size)) {
    // A piece is kept only once more has come, so there is always something left to ask for.
    if (size - unsaved.offset >= PIECE_BYTES) {
      await kept?.put(piece(unsaved.offset), new Response(new Blob(arrived.slice(unsaved.index)))).catch(() => undefined);
      unsaved = { offset: size, index: arrived.length };
    }
    arrived.push(bytes);
    size += bytes.length;
    yield bytes;
  }
  await forget((other) => other.startsWith(`${url}?`));
  await kept?.put(url, new Response(new Blob(arrived))).catch(() => undefined);
}

globalThis.fetch = (input) => {
  const name = new Request(input).url.split("/").pop() ?? "";
  const parts = stored(`${FOLDER}${name}.gzip`);
  const packed = new ReadableStream<BufferSource>({
    async pull(stream) {
      const next = await parts.next().catch((error: unknown) => {
        failure ??= error;
        throw error;
      });
      if (next.done) stream.close();
      else stream.enqueue(next.value);
    },
  });
  const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return Promise.resolve(new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": type } }));
};

async function forget(isUnwanted: (url: string) => boolean): Promise<void> {
  const kept = await cache;
  for (const request of (await kept?.keys()) ?? []) {
    if (isUnwanted(request.url)) await kept?.delete(request);
  }
}

/** Gives the cause of the failure. Unless that is the connection, what was kept may be what is wrong, and is dropped. */
export async function recoverFrom(error: unknown): Promise<unknown> {
  const cause = failure ?? error;
  failure = undefined;
  if (!(cause instanceof DroppedConnection)) await forget(() => true);
  return cause;
}

/** Drops other versions of clang, and keeps this script for the service worker to find when the site is offline. */
export async function tidyDownloads(): Promise<void> {
  await forget((url) => !url.startsWith(FOLDER) && url !== location.href);
  await (await cache)?.add(location.href).catch(() => undefined);
}
