// Takes the place of `fetch` in clang's worker, so it is imported before clang is. The site has clang's files
// compressed, since few hosts compress ones so large, and the browser keeps them once they have arrived.

/** scripts/assets.sh fills it in. */
declare const CLANG_VERSION: string;

const FOLDER = new URL(`clang-${CLANG_VERSION}/`, location.href).href;
const download = fetch;

/** Storage may be turned off, and insecure origins have none. Clang then works as well, but is fetched on each visit. */
const cache = (async () => caches.open(`vplan-clang ${location.href}`))().catch(() => undefined);

async function stored(url: string): Promise<Response> {
  const kept = await (await cache)?.match(url);
  if (kept) return kept;
  const response = await download(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  (await cache)?.put(url, response.clone()).catch(() => undefined);
  return response;
}

globalThis.fetch = async (input) => {
  const name = new Request(input).url.split("/").pop() ?? "";
  const { body } = await stored(`${FOLDER}${name}.gzip`);
  const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": type } });
};

async function forget(isUnwanted: (url: string) => boolean): Promise<void> {
  const kept = await cache;
  for (const request of (await kept?.keys()) ?? []) {
    if (isUnwanted(request.url)) await kept?.delete(request);
  }
}

/** After a failure, what was kept may be what is wrong. */
export const forgetDownloads = (): Promise<void> => forget(() => true);

/** Drops other versions of clang, and keeps this script for the service worker to find when the site is offline. */
export async function tidyDownloads(): Promise<void> {
  await forget((url) => !url.startsWith(FOLDER) && url !== location.href);
  await (await cache)?.add(location.href).catch(() => undefined);
}
