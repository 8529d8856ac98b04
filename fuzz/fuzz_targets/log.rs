//! Any log gives frames whose edges join their own blocks.
#![no_main]

use vplan_engine::{Exploration, Id, Request};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let exploration =
        Exploration::new(&Request::new(format!("LV: Checking a loop in 'f'\n{text}")));
    for frame in (0..).map_while(|index| exploration.frame(index, Some(Id::Value(9)))) {
        let graph = frame.graph();
        let is_block = |id| graph.blocks.iter().any(|block| block.id == id);
        assert!(
            graph
                .edges
                .iter()
                .all(|edge| is_block(edge.from) && is_block(edge.to))
        );
        assert!(graph.to_dot().contains("digraph"));
    }
});
