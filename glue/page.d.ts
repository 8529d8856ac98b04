/** The module that wasm-bindgen writes for the `page` binary. */
export default function start(): Promise<unknown>;
