//! The second worker, with the parts of the engine that the first view does not need: see
//! glue/workers/extras-worker.ts.

mod allocator;
mod extra_question;

use extra_question::{AboutPage, ExtraQuestion, PageQuestion};
use vplan_lesson::Lesson;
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
        ExtraQuestion::Prove(request) => {
            postcard::to_allocvec(&vplan_engine::prove_step(&request))?
        }
        ExtraQuestion::Course(about, question) => about_page(&about, *question)?,
    })
}

fn about_page(about: &AboutPage, question: PageQuestion) -> Result<Vec<u8>, JsError> {
    let page = &Lesson::parse(&about.lesson)?.pages[about.page];
    let loop_ir = &about.loop_ir;
    Ok(match question {
        PageQuestion::Mark {
            answer,
            answer_ir,
            seed,
        } => postcard::to_allocvec(&page.mark(&answer, &answer_ir, loop_ir, seed)),
        PageQuestion::Run {
            code,
            answer_ir,
            request,
        } => postcard::to_allocvec(&page.run(&code, &answer_ir, loop_ir, &request)),
        PageQuestion::Puzzle { seed } => {
            postcard::to_allocvec(&page.puzzle(&loop_ir.to_vectorize, seed))
        }
        PageQuestion::Solution => postcard::to_allocvec(&page.solution(loop_ir)),
    }?)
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
