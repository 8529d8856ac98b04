//! A report is thousands of small strings, which the standard allocator of WebAssembly is slow to make and to free.

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
