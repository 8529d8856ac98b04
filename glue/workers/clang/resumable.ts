// A download that goes on where it was when its connection drops.

/** downloads.ts replaces the global one, after this module has been loaded. */
const download = fetch;

/** How long to wait before each new connection. The list starts again whenever one brings something. */
const PAUSES_S = [0.5, 2, 4, 8];
/** A connection that is silent for this long is taken to be gone. */
const SILENCE_S = 20;

export class DroppedConnection extends Error {}

/** The bytes of a file from `start` on. The file must never change, as those in a folder that names their version do not. */
export async function* resumable(url: string, start: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let done = start;
  // Whoever is offline from the start is told so at once.
  let pauses: number[] = [];
  for (;;) {
    try {
      for await (const bytes of connection(url, done)) {
        done += bytes.length;
        pauses = [...PAUSES_S];
        yield bytes;
      }
      return;
    } catch (error) {
      const pause = pauses.shift();
      if (!(error instanceof DroppedConnection) || pause === undefined) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause * 1000));
    }
  }
}

async function* connection(url: string, start: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const line = new AbortController();
  const heard = async <Value>(answer: Promise<Value>): Promise<Value> => {
    const silence = setTimeout(() => line.abort(), SILENCE_S * 1000);
    try {
      return await answer;
    } catch (cause) {
      throw new DroppedConnection("the connection failed", { cause });
    } finally {
      clearTimeout(silence);
    }
  };
  const headers: HeadersInit = start > 0 ? { range: `bytes=${start}-` } : {};
  const response = await heard(download(url, { headers, cache: "no-store", signal: line.signal }));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // A server may send all of the file instead.
  let unwanted = response.status === 206 ? 0 : start;
  const reader = response.body.getReader();
  for (let part; !(part = await heard(reader.read())).done; unwanted = Math.max(0, unwanted - part.value.length)) {
    if (part.value.length > unwanted) yield part.value.subarray(unwanted);
  }
}
