// The scalar or the vector code, with a memory of its own.

import type { Images } from "./images";

const PAGE = 65_536;
const NO_KERNEL = -1;

interface Exports {
  memory: WebAssembly.Memory;
  vplan_call: (kernel: number, arena: number | bigint) => void;
  vplan_global: (number: number) => number | bigint;
}

export class Program {
  /** The calls find their inputs here, and all the images lie behind it. */
  readonly #arena: number;
  #images?: Images;
  #variables: { address: number; offset: number; size: number }[] = [];
  #bytes = new Uint8Array();

  private constructor(
    private readonly exports: Exports,
    private readonly isWasm64: boolean,
  ) {
    this.#arena = exports.memory.buffer.byteLength;
  }

  static async of(code: number[], isWasm64: boolean): Promise<Program> {
    const missing = (_: object, name: string) => () => {
      throw new Error(`it calls ${name}, which is not there`);
    };
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: missing }) });
    const { instance } = await WebAssembly.instantiate(new Uint8Array(code), imports);
    return new Program(instance.exports as unknown as Exports, isWasm64);
  }

  load(images: Images): void {
    const { memory } = this.exports;
    const lacking = Math.ceil((this.#arena + images.arenaSize + images.bytes.length - memory.buffer.byteLength) / PAGE);
    if (lacking > 0) memory.grow(this.#sized(lacking) as number);
    this.#images = images;
    this.#variables = images.variables.map((it) => ({ ...it, address: Number(this.exports.vplan_global(it.number)) }));
    this.#bytes = new Uint8Array(memory.buffer);
    this.#bytes.set(images.bytes, this.#arena + images.arenaSize);
    const toAddress = (offset: number): number => {
      const variable = this.#variables.find((it) => it.offset <= offset && offset <= it.offset + it.size);
      return variable ? variable.address + offset - variable.offset : offset && this.#arena + offset;
    };
    for (let image = 0; image < images.count; image++) {
      convertPointers(images, this.#bytes.subarray(this.#arena + images.arenaSize + image * images.size), toAddress);
    }
  }

  /** The image that a call leaves. */
  results(images: Images): Uint8Array {
    this.caller(true)(0);
    const results = new Uint8Array(images.size);
    results.set(this.#bytes.subarray(this.#arena, this.#arena + images.arenaSize));
    for (const { address, offset, size } of this.#variables) results.set(this.#bytes.subarray(address, address + size), offset);
    convertPointers(images, results, (address) => {
      const variable = this.#variables.find((it) => it.address <= address && address < it.address + it.size);
      return variable ? variable.offset + address - variable.address : address >= this.#arena ? address - this.#arena : Math.sign(address);
    });
    return results;
  }

  /** What gives the function the inputs in one of their orders, and calls it, or only pretends to. */
  caller(isReal: boolean): (order: number) => void {
    const { arenaSize = 0, size = 0, count = 1 } = this.#images ?? {};
    const [bytes, arena, variables] = [this.#bytes, this.#arena, this.#variables];
    const [call, kernel, argument] = [this.exports.vplan_call, isReal ? 0 : NO_KERNEL, this.#sized(arena)];
    return (order) => {
      const image = arena + arenaSize + (order % count) * size;
      bytes.copyWithin(arena, image, image + arenaSize);
      for (const { address, offset, size } of variables) bytes.copyWithin(address, image + offset, image + offset + size);
      call(kernel, argument);
    };
  }

  #sized(number: number): number | bigint {
    return this.isWasm64 ? BigInt(number) : number;
  }
}

/** Every address is below 4 GiB, so the upper half of a wider pointer stays zero. */
function convertPointers({ pointers }: Images, image: Uint8Array, convert: (pointer: number) => number): void {
  const view = new DataView(image.buffer, image.byteOffset);
  for (const at of pointers) view.setUint32(at, convert(view.getUint32(at, true)), true);
}
