/** The module that wasm-bindgen writes for the `course` binary. */
export default function start(): Promise<unknown>;
