/** The modules that wasm-bindgen writes for the workers' binaries. scripts/assets.sh bundles them in. */
declare module "*.js" {
  export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function answer(question: Uint8Array): Uint8Array<ArrayBuffer>;
}
