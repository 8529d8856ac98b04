// Reads a workload's data, which crates/engine/src/bench/image.rs describes, and compares results as that says.

import type { Workload } from "../../run-it/bench";

const [IGNORED, POINTER, FLOAT, DOUBLE] = [1, 2, 4, 8];

export interface Variable {
  number: number;
  offset: number;
  size: number;
}

export class Images {
  readonly size: number;
  readonly arenaSize: number;
  readonly count: number;
  readonly variables: Variable[];
  /** The offsets of the pointers in an image. */
  readonly pointers: number[] = [];
  /** All the images, one after another. */
  readonly bytes: Uint8Array;
  readonly #kinds: Uint8Array;
  readonly #roundings: number;
  readonly #magnitude: number;

  constructor(
    private readonly workload: Workload,
    pointerBytes: number,
  ) {
    const { data } = workload;
    const words = new DataView(data.buffer, data.byteOffset);
    const word = (at: number): number => words.getUint32(8 * at, true);
    [this.size, this.arenaSize, this.count] = [word(0), word(1), word(2)];
    [this.#roundings, this.#magnitude] = [words.getFloat64(32, true), words.getFloat64(40, true)];
    this.variables = Array.from({ length: word(3) }, (_, at) => ({ number: word(6 + 3 * at), offset: word(7 + 3 * at), size: word(8 + 3 * at) }));
    const start = 8 * (6 + 3 * word(3));
    this.#kinds = data.subarray(start, start + this.size);
    this.bytes = data.subarray(start + this.size);
    for (let at = 0; (at = this.#kinds.indexOf(POINTER, at)) >= 0; at += pointerBytes) this.pointers.push(at);
  }

  /** The name of the first element in which two images differ. */
  difference(expected: Uint8Array, found: Uint8Array): string | undefined {
    const at = expected.findIndex((byte, at) => byte !== found[at] && !this.#isExcused(expected, found, at));
    if (at < 0) return undefined;
    const array = this.workload.arrays.findLast(({ start }) => start <= at);
    return array?.element_size ? `${array.name}[${Math.floor((at - array.origin) / array.element_size)}]` : (array?.name ?? "an argument");
  }

  #isExcused(expected: Uint8Array, found: Uint8Array, offset: number): boolean {
    const kind = this.#kinds[offset];
    if (kind !== FLOAT && kind !== DOUBLE) return kind === IGNORED;
    const at = offset - (offset % kind);
    const read = ({ buffer }: Uint8Array): number => new DataView(buffer)[kind === FLOAT ? "getFloat32" : "getFloat64"](at, true);
    const [one, other] = [read(expected), read(found)];
    const slack = this.#roundings * (kind === FLOAT ? 2 ** -23 : Number.EPSILON) * Math.max(this.#magnitude, Math.abs(one));
    return (Number.isNaN(one) && Number.isNaN(other)) || (slack > 0 && Number.isFinite(one) && Math.abs(one - other) <= slack);
  }
}
