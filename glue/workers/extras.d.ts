/** The module that wasm-bindgen writes for the `extras` binary. */
export default function start(): Promise<unknown>;
export function answer(question: Uint8Array): Uint8Array<ArrayBuffer>;
