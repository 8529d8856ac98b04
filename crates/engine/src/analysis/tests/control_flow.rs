//! Dominators and canonical form, on random control flow.

use std::fmt::Write;

use itertools::{Itertools, iproduct};

use super::{Random, analyse};
use crate::analysis::{CanonicalLoop, find_loops};
use crate::ir::{BlockId, Cfg, DomTree, Function, Value};
use crate::parse::parse_module;

/// Block `k` defines `%vk`, and uses the value of each block that `uses` allows.
fn source(edges: &[Vec<usize>], uses: impl Fn(usize, usize) -> bool) -> String {
    let mut text = "define void @f(i32 %x) {\n".to_owned();
    for (block, targets) in edges.iter().enumerate() {
        writeln!(text, "b{block}:").unwrap();
        let sources = edges
            .iter()
            .enumerate()
            .flat_map(|(from, to)| to.iter().filter(|&&to| to == block).map(move |_| from));
        let incoming = sources
            .map(|from| format!("[ %v{from}, %b{from} ]"))
            .join(", ");
        if !incoming.is_empty() {
            writeln!(text, "%p{block} = phi i32 {incoming}").unwrap();
        }
        for other in (0..edges.len()).filter(|&other| other != block && uses(other, block)) {
            writeln!(text, "%u{block}.{other} = add i32 %v{other}, 1").unwrap();
        }
        writeln!(text, "%v{block} = add i32 %x, 1").unwrap();
        match targets.split_first() {
            None => writeln!(text, "ret void"),
            Some((only, [])) => writeln!(text, "br label %b{only}"),
            Some((default, cases)) => {
                let cases = cases
                    .iter()
                    .enumerate()
                    .map(|(case, to)| format!("i32 {case}, label %b{to}"))
                    .join(" ");
                writeln!(text, "switch i32 %v{block}, label %b{default} [ {cases} ]")
            }
        }
        .unwrap();
    }
    text + "}\n"
}

fn dominates(edges: &[Vec<usize>], a: usize, b: usize) -> bool {
    let mut seen = vec![false; edges.len()];
    let mut pending = vec![0];
    while let Some(block) = pending.pop() {
        if block != a && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&edges[block]);
        }
    }
    !seen[b]
}

fn assert_canonical(function: &Function, shape: &CanonicalLoop) {
    let cfg = Cfg::new(function);
    let place = |block: BlockId| shape.blocks.iter().position(|&other| other == block);
    assert_eq!(function.successors(shape.preheader), [shape.header]);
    assert_eq!(cfg.predecessors(shape.header).len(), 2);
    assert_eq!(
        (place(shape.header), place(shape.latch)),
        (Some(0), Some(shape.blocks.len() - 1))
    );
    assert!(
        shape
            .exits
            .iter()
            .flat_map(|exit| cfg.predecessors(exit.to))
            .all(|&from| place(from).is_some())
    );
    let dominators = DomTree::new(function, &cfg);
    for &block in &shape.blocks[1..] {
        let entries = cfg
            .predecessors(block)
            .iter()
            .filter(|&&from| !dominators.dominates(block, from));
        assert!({ entries }.all(|&from| place(from).unwrap() < place(block).unwrap()));
    }
    for &block in function
        .layout
        .iter()
        .filter(|&&block| place(block).is_none())
    {
        for inst in function[block].insts.iter().map(|&inst| &function[inst]) {
            for (index, operand) in inst.operands.iter().enumerate() {
                let escapes =
                    matches!(operand, Value::Inst(used) if place(cfg.block_of(*used)).is_some());
                assert!(
                    !escapes || (inst.is_phi() && place(inst.blocks[index]).is_some()),
                    "{function}"
                );
            }
        }
    }
    shape
        .inner
        .iter()
        .for_each(|inner| assert_canonical(function, inner));
}

#[test]
fn random_control_flow_becomes_canonical_and_stays_valid() {
    let mut canonical = 0;
    let mut nests = 0;
    let mut irreducible = 0;
    for seed in 0..400 {
        let mut random = Random(seed);
        let size = 4 + random.below(7);
        let edges = (0..size)
            .map(|_| {
                (0..random.pick(&[0, 1, 1, 2, 2, 2, 3]))
                    .map(|_| 1 + random.below(size - 1))
                    .collect()
            })
            .collect_vec();
        let module = parse_module(&source(&edges, |a, b| dominates(&edges, a, b))).unwrap();
        let function = &module.functions[0];
        let dominators = DomTree::new(function, &Cfg::new(function));
        for (a, b) in iproduct!(0..size, 0..size) {
            assert_eq!(
                dominators.dominates(function.layout[a], function.layout[b]),
                dominates(&edges, a, b),
                "{function}"
            );
        }
        for found in find_loops(function) {
            match analyse(&module, function, found.header) {
                Ok(analysed) => {
                    assert_canonical(&analysed.function, &analysed.shape);
                    assert_eq!(analysed.shape.inner.is_empty(), found.is_innermost);
                    canonical += 1;
                    nests += usize::from(!found.is_innermost);
                }
                Err(blocker) => {
                    assert!(blocker.kind() == "irreducible");
                    irreducible += 1;
                }
            }
        }
    }
    assert!(
        canonical > 200 && nests > 20 && irreducible > 5,
        "{canonical} {nests} {irreducible}"
    );
}
