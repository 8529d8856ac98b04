//! The second worker, with the parts of the engine that the first view does not need: see
//! glue/workers/extras-worker.ts.

mod allocator;
mod extra_question;

use extra_question::ExtraQuestion;
use wasm_bindgen::prelude::*;

fn main() {
    // The page shows what a worker throws; a trap would say only "unreachable".
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}

#[wasm_bindgen]
pub fn answer(question: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(match postcard::from_bytes(question)? {
        ExtraQuestion::Explore(request) => postcard::to_allocvec(&vplan_engine::explore(&request))?,
    })
}
