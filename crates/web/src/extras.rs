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
        ExtraQuestion::Bench(request) => bench(&request)?,
        ExtraQuestion::Explore(request) => postcard::to_allocvec(&vplan_engine::explore(&request))?,
    })
}

/// A line of JSON, and then the data of its workloads, each after its length.
fn bench(request: &vplan_engine::Request) -> serde_json::Result<Vec<u8>> {
    let mut bench = vplan_engine::prepare_browser_bench(request);
    let mut bytes = Vec::new();
    for workload in bench
        .iter_mut()
        .flat_map(|it| it.random.iter_mut().chain(&mut it.sorted))
    {
        bytes.extend((workload.data.len() as u32).to_le_bytes());
        bytes.append(&mut workload.data);
    }
    Ok([serde_json::to_vec(&bench)?, vec![b'\n'], bytes].concat())
}
